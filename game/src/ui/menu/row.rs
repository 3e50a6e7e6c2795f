use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use podium_catalog::Entry;
use podium_storage::Medal;
use strum::VariantArray;

use crate::app::screen::Screen;
use crate::input::Nav;

/// What a row does when it is pressed.
#[derive(Clone)]
pub(super) enum Effect {
    Open(Screen),
    Back,
    /// It gets −1 for left, and else 1.
    Run(Arc<dyn Fn(&mut World, i32) + Send + Sync>),
}

/// A line of a menu.
#[derive(Clone)]
pub struct Row {
    /// At its left.
    pub label: String,
    /// At its right.
    pub value: String,
    /// Whether left and right change the value.
    pub adjusts: bool,
    /// For a bar, from 0 to 1.
    pub share: Option<f32>,
    /// Beside it.
    pub warning: Option<String>,
    /// What it means, which shows while it has the focus.
    pub help: String,
    /// For a row of a table, the columns after the label.
    pub(crate) cells: Vec<String>,
    /// It gets each letter that is typed, and `None` to erase one.
    pub(super) typing: Option<Arc<dyn Fn(&mut World, Option<char>) + Send + Sync>>,
    /// Whether its value is shown in the case that it has.
    pub(crate) keeps_case: bool,
    /// The name of the group of rows that it opens.
    pub(crate) group: Option<&'static str>,
    /// What has been won of it, or could be.
    pub medals: Vec<Option<Medal>>,
    /// The tracks that it is about, which are shown while it has the focus.
    pub(crate) tracks: Vec<Entry>,
    effect: Effect,
    /// In place of that, for a press that is neither left nor right.
    accept: Option<Effect>,
}

impl Row {
    fn new(label: impl Into<String>, effect: Effect) -> Self {
        let (value, help, cells) = default();
        Self {
            label: label.into(),
            value,
            adjusts: false,
            share: None,
            warning: None,
            help,
            cells,
            typing: None,
            keeps_case: false,
            group: None,
            medals: Vec::new(),
            tracks: Vec::new(),
            effect,
            accept: None,
        }
    }

    pub(super) fn button(
        label: impl Into<String>,
        press: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self::new(label, Effect::Run(Arc::new(move |world, _| press(world))))
    }

    pub(super) fn link(label: impl Into<String>, screen: Screen) -> Self {
        Self::new(label, Effect::Open(screen))
    }

    pub(super) fn back(label: &str) -> Self {
        Self::new(label, Effect::Back)
    }

    pub(super) fn choice<R: Resource<Mutability = Mutable>>(
        label: &str,
        value: impl ToString,
        change: impl Fn(&mut R, i32) + Send + Sync + 'static,
    ) -> Self {
        let effect = Effect::Run(Arc::new(move |world: &mut World, step| {
            change(&mut world.resource_mut(), step)
        }));
        Self { value: value.to_string(), adjusts: true, ..Self::new(label, effect) }
    }

    /// One that changes more than one resource.
    pub(super) fn wide_choice(
        label: &str,
        value: impl ToString,
        change: impl Fn(&mut World, i32) + Send + Sync + 'static,
    ) -> Self {
        Self {
            value: value.to_string(),
            adjusts: true,
            ..Self::new(label, Effect::Run(Arc::new(change)))
        }
    }

    /// `words` are for off and on.
    pub(super) fn switch<R: Resource<Mutability = Mutable> + Clone>(
        label: &str,
        words: [&str; 2],
        now: &R,
        field: impl Fn(&mut R) -> &mut bool + Send + Sync + 'static,
    ) -> Self {
        let word = words[usize::from(*field(&mut now.clone()))];
        Self::choice(label, word, move |stored, _| *field(stored) ^= true)
    }

    pub(super) fn one_of<
        R: Resource<Mutability = Mutable> + Clone,
        T: VariantArray + ToString + Copy + PartialEq,
    >(
        label: &str,
        now: &R,
        field: fn(&mut R) -> &mut T,
    ) -> Self {
        let value = *field(&mut now.clone());
        let at = T::VARIANTS.iter().position(|own| *own == value).unwrap_or(0);
        Self::choice(label, value, move |stored, step| {
            *field(stored) = T::VARIANTS[turned(at, step, T::VARIANTS.len())]
        })
    }

    pub(super) fn slider<R: Resource<Mutability = Mutable> + Clone>(
        label: &str,
        range: RangeInclusive<i32>,
        stride: i32,
        now: &R,
        field: fn(&mut R) -> &mut u8,
    ) -> Self {
        let (value, least, most) =
            (i32::from(*field(&mut now.clone())), *range.start(), *range.end());
        let slide = move |stored: &mut R, step: i32| {
            *field(stored) = (value + step * stride).clamp(least, most) as u8
        };
        Self::choice(label, value, slide).with_share((value - least) as f32 / (most - least) as f32)
    }

    pub(super) fn with_value(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }

    pub(super) fn with_warning(self, warning: Option<String>) -> Self {
        Self { warning, ..self }
    }

    pub(super) fn with_share(self, share: f32) -> Self {
        Self { share: Some(share), ..self }
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(super) fn opening(self, group: &'static str) -> Self {
        Self { group: Some(group), ..self }
    }

    pub(super) fn with_medals(self, medals: impl Into<Vec<Option<Medal>>>) -> Self {
        Self { medals: medals.into(), ..self }
    }

    pub(super) fn showing(self, tracks: impl IntoIterator<Item = Entry>) -> Self {
        Self { tracks: tracks.into_iter().collect(), ..self }
    }

    pub(super) fn with_cells(self, cells: Vec<String>) -> Self {
        Self { cells, ..self }
    }

    pub(super) fn with_typing(
        self,
        typing: impl Fn(&mut World, Option<char>) + Send + Sync + 'static,
    ) -> Self {
        Self { typing: Some(Arc::new(typing)), ..self }
    }

    pub(super) fn with_accept(self, press: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self { accept: Some(Effect::Run(Arc::new(move |world, _| press(world)))), ..self }
    }

    pub(super) fn in_own_case(self) -> Self {
        Self { keeps_case: true, ..self }
    }

    pub(super) fn effect_of(&self, step: Nav) -> Option<&Effect> {
        let accept = self.accept.as_ref().filter(|_| step == Nav::Accept);
        accept.or((self.adjusts || step == Nav::Accept).then_some(&self.effect))
    }
}

/// The place in a list of `count` that is `step` on from `at`, going round at the ends.
pub(super) fn turned(at: usize, step: i32, count: usize) -> usize {
    (at as i32 + step).rem_euclid(count as i32) as usize
}
