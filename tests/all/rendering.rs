//! These need a display. `scripts/test` starts Xvfb where there is none.

use podium_formats::Fx;
use podium_formats::mesh::Face;
use podium_formats::track::TrackFile;
use podium_model::picture::Picture;

use crate::support::{Sandbox, TRACK};

/// No fog, no props, neutral light, and only the road, whose page is green in its left half and red in its right.
fn test_card() -> TrackFile {
    let mut file = TRACK.file.clone();
    let world = &mut file.world;
    world.textures.block.pages[0] =
        Picture::from_fn(256, 256, |x, _| if x < 128 { [0, 255, 0] } else { [255, 0, 0] })
            .encode(&[]);
    world.sky.horizon.block.pages[0] = Picture::from_fn(256, 256, |_, _| [0, 0, 255]).encode(&[]);
    (world.sky.kind, world.sky.fog_distance, world.props, world.animations) =
        (0, Fx::nearest(6000), Default::default(), Default::default());
    for sector in world.sectors.iter_mut() {
        sector.brightness.fill(65);
        sector
            .object
            .faces
            .iter_mut()
            .filter(|face| face.paint != 0)
            .for_each(|face| face.flags &= !Face::VISIBLE);
    }
    file
}

#[test]
fn a_frame_has_the_files_colours_in_their_places() {
    let sandbox = Sandbox::new();
    sandbox.put("card.bl4", test_card().write().unwrap());
    sandbox.ok(
        "drive --track card.bl4 --opponents 0 --size 640x480 --screenshot frame.png --at 3",
        &[],
    );
    let frame = image::open(sandbox.path("frame.png")).unwrap().into_rgb8();
    assert_eq!(frame.dimensions(), (640, 480));
    // The pole is on the road's left half, with the middle of the road to its right.
    for (x, y, expected) in
        [(220, 330, [0, 255, 0]), (590, 310, [255, 0, 0]), (420, 200, [0, 0, 255])]
    {
        let found = frame.get_pixel(x, y).0;
        assert!(
            (0..3).all(|channel| found[channel].abs_diff(expected[channel]) < 6),
            "at {x}, {y}: {found:?}"
        );
    }
    let car = frame.get_pixel(320, 335).0;
    assert!(car[1] < 240 || car[0] > 20, "the car is missing: {car:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_gpu_it_says_what_to_install() {
    let output =
        Sandbox::new().command("drive", &[]).env("WGPU_BACKEND", "metal").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && said.contains("mesa-vulkan-drivers"), "{said}");
}
