/// What a race is run for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "title_case")]
pub enum Mode {
    /// To be won, alone or as a round of a championship.
    #[strum(to_string = "Single Race")]
    Race,
    /// For the best lap, against ghosts.
    TimeAttack,
    /// To be watched, live or as a replay.
    Watch,
    /// For trying out edits.
    Lab,
    /// The computer's race behind the title.
    Attract,
}

impl Mode {
    /// Whether a person drives from the start.
    pub fn has_player(self) -> bool {
        !matches!(self, Self::Watch | Self::Attract)
    }
}
