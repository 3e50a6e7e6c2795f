//! The panorama, the clouds and the sun.

use bevy::asset::embedded_asset;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use bevy::shader::ShaderRef;
use podium_assets::Environment;
use podium_race::InRace;

use crate::roots::Scenery;
use crate::sprites::{Blend, Sprites};
use crate::stage::Stage;

/// Behind all scenery.
const SUN_DISTANCE: f32 = 15_000.0;
/// Where each flare is on the line from the middle of the view to the sun, its size and its picture.
const FLARES: [(f32, f32, usize); 5] =
    [(0.62, 0.035, 1), (0.3, 0.02, 3), (-0.25, 0.06, 2), (-0.55, 0.03, 3), (-0.95, 0.09, 1)];

#[derive(ShaderType, Clone)]
struct Sky {
    haze: Vec3,
    has_horizon: f32,
    overhead: Vec3,
    has_clouds: f32,
    slopes: Vec2,
    cloud_scale: f32,
    cloud_speed: f32,
    to_sun: Vec3,
    glow: Vec3,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct SkyMaterial {
    #[uniform(0)]
    sky: Sky,
    #[texture(1)]
    #[sampler(2)]
    horizon: Option<Handle<Image>>,
    #[texture(3)]
    #[sampler(4)]
    clouds: Option<Handle<Image>>,
}

impl Material for SkyMaterial {
    fn vertex_shader() -> ShaderRef {
        "embedded://podium_view/sky.wgsl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    /// This has it drawn after the opaque faces, and so only where they leave room.
    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Mask(0.0)
    }
}

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "sky.wgsl");
    app.add_plugins(MaterialPlugin::<SkyMaterial>::default()).add_systems(
        Update,
        (
            spawn.in_set(Stage::Place).run_if(resource_exists_and_changed::<Scenery>),
            draw_suns.in_set(Stage::Air).run_if(resource_exists::<Scenery>),
        ),
    );
}

fn spawn(
    scenery: Res<Scenery>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SkyMaterial>>,
    mut commands: Commands,
) {
    let environment = &scenery.environment;
    let (shape, atmosphere, pictures) =
        (environment.sky(), environment.atmosphere, environment.pictures.clone());
    let sky = Sky {
        haze: atmosphere.fog_colour,
        has_horizon: pictures.horizon.is_some().into(),
        overhead: atmosphere.sky_colour,
        has_clouds: pictures.clouds.is_some().into(),
        slopes: shape.slopes,
        cloud_scale: shape.cloud_scale,
        cloud_speed: shape.cloud_speed,
        to_sun: atmosphere.to_sun,
        glow: atmosphere.sun_colour * 0.4,
    };
    let material =
        materials.add(SkyMaterial { sky, horizon: pictures.horizon, clouds: pictures.clouds });
    commands.spawn((
        Mesh3d(meshes.add(Rectangle::new(2.0, 2.0))),
        MeshMaterial3d(material),
        Name::new("Sky"),
        NoFrustumCulling,
        InRace,
    ));
}

fn draw_suns(scenery: Res<Scenery>, mut cameras: Query<&mut Sprites>) {
    for mut sprites in &mut cameras {
        draw_sun(&scenery.environment, &mut sprites);
    }
}

fn draw_sun(environment: &Environment, sprites: &mut Sprites) {
    let eye = sprites.eye();
    let (to_sun, colour) = (environment.atmosphere.to_sun, environment.atmosphere.sun_colour);
    let mut draw =
        |way: Vec3, distance: f32, size: f32, picture: usize, colour: Vec3| match environment
            .pictures
            .flares
        {
            Some(_) => {
                sprites.flare(eye.translation + way * distance, size * distance, picture, colour)
            }
            None => sprites.puff(
                eye.translation + way * distance,
                0.4 * size * distance,
                Blend::Glow(colour * if picture == 0 { 1.0 } else { 0.15 }),
            ),
        };
    draw(to_sun, SUN_DISTANCE, 0.3, 0, colour);
    let nearness = (eye.forward().dot(to_sun) - 0.7) / 0.15;
    if nearness > 0.0 && environment.sun_reaches(eye.translation) {
        let aside = to_sun / eye.forward().dot(to_sun) - *eye.forward();
        for (share, size, picture) in FLARES {
            draw(
                *eye.forward() + aside * share,
                1.0,
                size,
                picture,
                colour.lerp(Vec3::ONE, 0.7) * 1.6 * nearness.min(1.0),
            );
        }
    }
}
