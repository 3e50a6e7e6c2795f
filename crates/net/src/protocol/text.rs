//! Text from other players.

use std::fmt;

use bevy::prelude::Deref;
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_CHAT, MAX_NAME};

/// At most `MAX` characters, none of which a terminal or a line of text would obey.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Deref, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Text<const MAX: usize>(String);

/// Of a player, a track or a car.
pub type Name = Text<MAX_NAME>;
/// Of chat.
pub type Line = Text<MAX_CHAT>;

impl<const MAX: usize> Text<MAX> {
    /// What is too long is cut off.
    pub fn new(text: impl fmt::Display) -> Self {
        let changes_layout =
            |letter| matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let plain = podium_model::text::plain(text).replace(changes_layout, " ");
        Self(plain.trim().chars().take(MAX).collect::<String>().trim_end().into())
    }
}

impl<const MAX: usize> TryFrom<String> for Text<MAX> {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.chars().count() > MAX { Err("it is too long") } else { Ok(Self::new(text)) }
    }
}

impl<const MAX: usize> fmt::Display for Text<MAX> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
