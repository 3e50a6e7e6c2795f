//! Rows of text, and the keyboard on which a pad types them.

use bevy::prelude::*;

use super::form::Form;
use crate::app::screen::{Screen, TextField};
use crate::session::Network;
use crate::ui::menu::row::{Row, turned};
use crate::ui::menu::stack::Menu;

const KEYS: [(&str, &str); 4] = [
    ("Digit", "0123456789.:"),
    ("Letter", "abcdefghijklmnopqrstuvwxyz "),
    ("Capital", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ("Sign", "-_!?,'@#$%&*+=/()[]<>;\"\\^`{|}~"),
];
/// The end of a longer text is shown.
const SHOWN_LETTERS: usize = 22;

fn typed(
    world: &World,
    field: TextField,
    press: impl Fn(&mut World) + Send + Sync + 'static,
) -> Row {
    let letters: Vec<_> = world.resource::<Form>().clone().text(field).chars().collect();
    let end = String::from_iter(&letters[letters.len().saturating_sub(SHOWN_LETTERS)..]);
    let typing =
        move |world: &mut World, letter| world.resource_mut::<Form>().type_letter(field, letter);
    Row::button(field.to_string(), press).with_value(end).in_own_case().with_typing(typing)
}

/// A keyboard types into it. A press sends a line of chat, or opens the keyboard for pads.
pub(super) fn field(world: &World, field: TextField) -> Row {
    typed(world, field, move |world| {
        if !send_chat(world, field) {
            world.resource_mut::<Menu>().open(Screen::Keyboard(field));
        }
    })
}

fn send_chat(world: &mut World, field: TextField) -> bool {
    let line =
        (field == TextField::Chat).then(|| std::mem::take(&mut world.resource_mut::<Form>().chat));
    let line = line.filter(|line| !line.trim().is_empty());
    line.zip(world.get_resource::<Network>())
        .map(|(line, network)| network.client.say(&line))
        .is_some()
}

pub(super) fn keyboard(world: &World, field: TextField) -> Vec<Row> {
    let done = move |world: &mut World| {
        send_chat(world, field);
        world.resource_mut::<Menu>().back();
    };
    let key = |(row, (label, letters)): (usize, (&str, &'static str))| {
        let at = world.resource::<Form>().keys[row];
        let letter = char::from(letters.as_bytes()[at]);
        let turn = move |form: &mut Form, step| form.keys[row] = turned(at, step, letters.len());
        Row::choice(label, if letter == ' ' { "space".into() } else { letter.to_string() }, turn)
            .with_accept(move |world| world.resource_mut::<Form>().type_letter(field, Some(letter)))
            .in_own_case()
            .with_help("Left and right pick one, and accept types it.")
    };
    let erase =
        Row::button("Erase", move |world| world.resource_mut::<Form>().type_letter(field, None));
    let keys = KEYS.into_iter().enumerate().map(key);
    [typed(world, field, done)]
        .into_iter()
        .chain(keys)
        .chain([erase, Row::button("Done", done)])
        .collect()
}
