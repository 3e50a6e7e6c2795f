//! The game's screens, as states.

use std::path::PathBuf;

use bevy::prelude::*;
use podium_storage::DeviceKind;

use crate::common::mode::Mode;

/// What the player is looking at.
#[derive(States, Debug, Clone, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Screen {
    /// The race, with no menu over it.
    #[default]
    Race,
    /// The main menu.
    Title,
    /// The choices for a race.
    Setup(Mode),
    /// The five settings of a car: a lone player's, or that of a seat of the split screen.
    Garage(Option<usize>),
    /// Every track, car and tune, or for a seat of the split screen every car.
    Browse(Option<usize>),
    /// How a model becomes a track.
    Model,
    /// The editor and the mods folder.
    Workshop,
    /// The tracks, to pick one for the editor.
    Editable,
    /// The track editor.
    Editor,
    /// The designs, to pick one for the designer.
    Designs,
    /// Drawing a track from above.
    Designer,
    /// The saved ghosts that a time attack can be raced against.
    Ghosts,
    /// Where players join the split screen.
    Players,
    /// One of those players' choices.
    Seat(usize),
    /// The choices for a championship.
    Championship,
    /// The cups, with their trophies.
    Cups,
    /// The medals of every track, both ways.
    Medals,
    /// The cars that the computer drives.
    Rivals,
    /// A championship's own list of tracks.
    TrackList,
    /// A championship's points, and in the end its podium.
    Table,
    /// What could take the place of a track or a car that a championship has lost.
    Replacement,
    /// The best laps.
    Records,
    /// The saved replays.
    Replays,
    /// Display, sound and the like.
    Settings,
    /// The controls of a kind of device.
    Bindings(DeviceKind),
    /// A folder that may hold a copy of POD.
    Folder(PathBuf),
    /// What the folder that was picked holds.
    Found,
    /// The menu of a race that stands still.
    Pause,
    /// How a race ended.
    Results,
    /// Hosting a game over a network, or joining one.
    Network,
    /// Who can join a game that is about to be hosted.
    Host,
    /// The games on the LAN.
    Games,
    /// Who is in a game, between its races.
    Lobby,
    /// The host's choices for the next race.
    NextRace,
    /// The host's list of who can be removed.
    Remove,
    /// The points of a championship over a network.
    Points,
    /// The menu of a race over a network, which goes on behind it.
    RaceMenu,
    /// Typing with a pad.
    Keyboard(TextField),
}

/// What is being typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
pub enum TextField {
    /// Of the game to join.
    Address,
    /// Of the game to join.
    Password,
    /// Of the game to host.
    #[strum(to_string = "Password")]
    HostPassword,
    /// Of the game to host.
    Port,
    /// A line of chat.
    #[strum(to_string = "Say")]
    Chat,
}

/// What goes on behind the screen.
#[derive(States, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Backdrop {
    #[default]
    Race,
    PausedRace,
    /// The computer's race, or nothing.
    Title,
}
