use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::prelude::*;

use super::{Menu, Page};
use crate::input::Nav;
use crate::store::Settings;

/// A line of a menu.
#[derive(Clone)]
pub struct Row {
    pub label: String,
    pub value: String,
    /// Whether left and right change the value.
    pub adjusts: bool,
    /// For a bar, from 0 to 1.
    pub share: Option<f32>,
    pub warning: Option<String>,
    /// It gets −1 for left, and else 1.
    action: Arc<dyn Fn(&mut World, i32) + Send + Sync>,
}

impl Row {
    pub(super) fn button(
        label: impl Into<String>,
        press: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self {
            label: label.into(),
            value: String::new(),
            adjusts: false,
            share: None,
            warning: None,
            action: Arc::new(move |world, _| press(world)),
        }
    }

    pub(super) fn link(label: impl Into<String>, page: Page) -> Self {
        Self::button(label, move |world| world.resource_mut::<Menu>().open(page.clone()))
    }

    pub(super) fn back() -> Self {
        Self::button("Back", |world| world.resource_mut::<Menu>().back())
    }

    pub(super) fn choice(
        label: &str,
        value: impl ToString,
        change: impl Fn(&mut Settings, i32) + Send + Sync + 'static,
    ) -> Self {
        let action =
            Arc::new(move |world: &mut World, step| change(&mut world.resource_mut(), step));
        Self {
            label: label.into(),
            value: value.to_string(),
            adjusts: true,
            share: None,
            warning: None,
            action,
        }
    }

    /// `words` are for off and on.
    pub(super) fn switch(
        label: &str,
        words: [&str; 2],
        settings: &Settings,
        field: fn(&mut Settings) -> &mut bool,
    ) -> Self {
        Self::choice(
            label,
            words[usize::from(*field(&mut settings.clone()))],
            move |settings, _| *field(settings) ^= true,
        )
    }

    pub(super) fn slider(
        label: &str,
        range: RangeInclusive<i32>,
        stride: i32,
        settings: &Settings,
        field: fn(&mut Settings) -> &mut u8,
    ) -> Self {
        let (value, least, most) = (*field(&mut settings.clone()), *range.start(), *range.end());
        let slide = move |settings: &mut Settings, step: i32| {
            *field(settings) = (i32::from(value) + step * stride).clamp(least, most) as u8
        };
        Self {
            share: Some((i32::from(value) - least) as f32 / (most - least) as f32),
            ..Self::choice(label, value, slide)
        }
    }

    pub(super) fn with_value(self, value: String, warning: Option<String>) -> Self {
        Self { value, warning, ..self }
    }

    pub(super) fn with_share(self, share: f32) -> Self {
        Self { share: Some(share), ..self }
    }

    pub(super) fn act(&self, world: &mut World, step: Nav) {
        if self.adjusts || step == Nav::Accept {
            (self.action)(world, if step == Nav::Left { -1 } else { 1 });
        }
    }
}
