/// What a driver is doing, in words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::FromRepr)]
#[strum(serialize_all = "lowercase")]
pub enum Intent {
    /// For the green light.
    #[default]
    Waiting,
    /// Along its line, with nothing in the way.
    Racing,
    /// For what lies ahead.
    Braking,
    /// Held up by another car.
    Following,
    /// Off its line, to get past another car.
    Overtaking,
    /// Against a car behind.
    Defending,
    /// Into another car.
    Shoving,
    /// A little faster than it planned.
    Pushing,
    /// Off its line for no good reason.
    #[strum(to_string = "running wide")]
    Mistake,
    /// To be repaired.
    #[strum(to_string = "heading for the pits")]
    Pitting,
    /// Away from what stopped it.
    #[strum(to_string = "backing out")]
    Reversing,
}
