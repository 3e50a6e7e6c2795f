//! What the player has typed and chosen for a game over a network. No password is ever stored.

use bevy::prelude::*;
use podium_net::DEFAULT_PORT;
use podium_net::limits::{MAX_CHAT, MAX_SEATS};
use podium_net::protocol::Name;

use crate::app::screen::TextField;

/// Who can reach a hosted game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(super) enum Reach {
    #[strum(to_string = "this computer")]
    Loopback,
    #[strum(to_string = "LAN and internet")]
    Announced,
    #[strum(to_string = "by address only")]
    Unlisted,
}

#[derive(Resource, Clone)]
pub(super) struct Form {
    pub address: String,
    pub password: String,
    pub host_password: String,
    pub port: String,
    pub chat: String,
    pub reach: Reach,
    pub is_open: bool,
    pub allows_tunes: bool,
    pub rounds: u8,
    /// By seat, a car of the host's that is not among this machine's.
    pub foreign_cars: [Option<Name>; MAX_SEATS],
    /// The text of one from the command line.
    pub tune: Option<String>,
    /// The place in each row of the on-screen keyboard.
    pub keys: [usize; 4],
}

impl Default for Form {
    fn default() -> Self {
        let (address, password, chat, foreign_cars, keys) = default();
        Self {
            address,
            password,
            host_password: podium_net::random_password(),
            port: DEFAULT_PORT.to_string(),
            chat,
            reach: Reach::Loopback,
            is_open: false,
            allows_tunes: false,
            rounds: 1,
            foreign_cars,
            tune: None,
            keys,
        }
    }
}

impl Form {
    pub fn text(&mut self, field: TextField) -> &mut String {
        match field {
            TextField::Address => &mut self.address,
            TextField::Password => &mut self.password,
            TextField::HostPassword => &mut self.host_password,
            TextField::Port => &mut self.port,
            TextField::Chat => &mut self.chat,
        }
    }

    /// `None` erases one.
    pub fn type_letter(&mut self, field: TextField, letter: Option<char>) {
        let text = self.text(field);
        match letter {
            Some(letter) if field == TextField::Port => {
                text.extend((letter.is_ascii_digit() && text.len() < 5).then_some(letter))
            }
            Some(letter) => text.extend((text.chars().count() < MAX_CHAT).then_some(letter)),
            None => drop(text.pop()),
        }
    }
}
