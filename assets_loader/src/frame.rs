//! What every material needs to know anew in each frame. It is in one buffer that all of them
//! share, because changing a material has it prepared again.

use bevy::prelude::*;
use bevy::render::extract_resource::{ExtractResource, ExtractResourcePlugin};
use bevy::render::render_resource::{Buffer, ShaderType, UniformBuffer};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::{Render, RenderApp, RenderSystems};

/// The headlights that fall on the track, and the mirrors that reflect.
#[derive(Resource, ExtractResource, ShaderType, Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameLight {
    /// Where each headlight is.
    pub headlights: [Vec4; 4],
    /// The way that each points.
    pub beams: [Vec4; 4],
    /// For each quarter of the window, row by row, the plane whose [`Reflection`] is drawn there.
    /// All zeros for none.
    pub mirrors: [Vec4; 4],
    /// Of the window, in pixels.
    pub size: Vec2,
    /// How many of the headlights are on.
    pub headlight_count: u32,
}

impl FrameLight {
    /// The light of a headlight fades out by this distance from the eye.
    pub const HEADLIGHTS_SEEN: u32 = 150;
}

/// What the mirrors show, over the whole window, with each camera's part flipped from left to right.
#[derive(Resource, ExtractResource, Debug, Clone, Default)]
pub struct Reflection(pub Option<Handle<Image>>);

#[derive(Resource, Default)]
pub struct FrameBuffer(UniformBuffer<FrameLight>);

impl FrameBuffer {
    pub(crate) fn buffer(&self) -> Option<&Buffer> {
        self.0.buffer()
    }
}

pub(crate) fn plugin(app: &mut App) {
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render
            .init_resource::<FrameLight>()
            .init_resource::<Reflection>()
            .init_resource::<FrameBuffer>()
            .add_systems(
                Render,
                write.before(RenderSystems::PrepareAssets).after(RenderSystems::ExtractCommands),
            );
        app.add_plugins((
            ExtractResourcePlugin::<FrameLight>::default(),
            ExtractResourcePlugin::<Reflection>::default(),
        ));
    }
    app.init_resource::<FrameLight>().init_resource::<Reflection>();
}

fn write(
    light: Res<FrameLight>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut buffer: ResMut<FrameBuffer>,
) {
    buffer.0.set(*light);
    buffer.0.write_buffer(&device, &queue);
}
