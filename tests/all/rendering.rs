//! These need a display. `scripts/test` starts Xvfb where there is none.

use podium_formats::Fx;
use podium_formats::container::{self, Cipher};
use podium_formats::mesh::Face;
use podium_formats::track::TrackFile;
use podium_model::picture::Picture;

use crate::support::{CAR, Sandbox, TRACK};

/// No fog, no props, neutral light, and only the road, whose page is green in its left half and red in its right.
fn test_card() -> TrackFile {
    let mut file = TRACK.file.clone();
    let world = &mut file.world;
    world.textures.block.pages[0] =
        Picture::from_fn(256, 256, |x, _| if x < 128 { [0, 255, 0] } else { [255, 0, 0] })
            .encode(&[]);
    world.sky.horizon.block.pages[0] = Picture::from_fn(256, 256, |_, _| [0, 0, 255]).encode(&[]);
    world.sky.kind = 0;
    world.sky.fog_distance = Fx::nearest(6000);
    world.props = Default::default();
    world.animations = Default::default();
    for sector in world.sectors.iter_mut() {
        sector.brightness.fill(65);
        for face in sector.object.faces.iter_mut().filter(|face| face.paint != 0) {
            face.flags &= !Face::VISIBLE;
        }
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
    // Talon is red, which this sky tints blue, and nothing else on the green half of the road is.
    let around_car = (260..380).flat_map(|x| (325..392).map(move |y| (x, y)));
    let is_paint = |[red, green, blue]: [u8; 3]| red > 90 && green < red / 2 && blue < red;
    let painted = around_car.filter(|&(x, y)| is_paint(frame.get_pixel(x, y).0)).count();
    assert!((1000..5000).contains(&painted), "{painted} pixels of the car's paint");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_gpu_it_says_what_to_install() {
    let output =
        Sandbox::new().command("drive", &[]).env("WGPU_BACKEND", "metal").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && said.contains("mesa-vulkan-drivers"), "{said}");
}

/// The green half of the test card's road, well before the car, with some files in the store.
fn road_colour(change: impl FnOnce(&mut TrackFile), stored: &[(&str, &str)]) -> [u8; 3] {
    let (sandbox, mut card) = (Sandbox::new(), test_card());
    change(&mut card);
    sandbox.put("card.bl4", card.write().unwrap());
    for (name, text) in stored {
        sandbox.put(name, text);
    }
    sandbox.ok("drive --track card.bl4 --opponents 0 --size 320x240 --screenshot frame.png", &[]);
    image::open(sandbox.path("frame.png")).unwrap().into_rgb8().get_pixel(110, 165).0
}

#[test]
fn on_low_detail_a_face_stays_in_its_mean_colour_also_with_multisampling() {
    let finest = |card: &mut TrackFile| {
        for face in card.world.sectors.iter_mut().flat_map(|sector| &mut sector.object.faces) {
            face.flags |= 0xC0;
            face.uv = [[0, 0], [255, 0], [255, 255], [0, 255]];
        }
    };
    let stored = [("settings.toml", "version = 2\ndetail = 0\nmultisampling = true")];
    let [red, green, blue] = road_colour(finest, &stored);
    assert!(
        red.abs_diff(128) < 12 && green.abs_diff(128) < 12 && blue < 12,
        "{red} {green} {blue}"
    );
}

#[test]
fn mist_is_drawn_and_no_fog_where_the_track_asks_for_none() {
    let [clear, misty] = [0, 255].map(|strength| {
        let weather = |card: &mut TrackFile| {
            let sky = &mut card.world.sky;
            (sky.fog_strength, sky.fog_distance) = (0, Fx::nearest(400));
            (sky.mist_height, sky.mist_strength) = (Fx::nearest(500), strength);
        };
        road_colour(weather, &[])[2]
    });
    assert!(clear < 3 && misty > 25, "the road has {clear} of the sky's blue, and {misty} in mist");
}

#[test]
fn chrome_faces_reflect_the_installs_texture() {
    // One entry, which is a block of one red page with no regions.
    let header = [0_u32, 1, 12, 1, 0, 0].map(u32::to_le_bytes);
    let stream = [header.as_flattened(), &[0x00, 0xF8].repeat(256 * 256)].concat();
    let chrome =
        container::pack(Cipher::for_extension("CHROME.CH4".as_ref()).unwrap(), stream).unwrap();
    let (sandbox, mut card) = (Sandbox::new(), test_card());
    for face in card.world.sectors.iter_mut().flat_map(|sector| &mut sector.object.faces) {
        face.flags |= Face::CHROME;
    }
    sandbox.put("pod/card.bl4", card.write().unwrap());
    sandbox.put("pod/car.bv4", CAR.file.write().unwrap());
    let [without, with] = [&b"<html>"[..], &chrome].map(|bytes| {
        sandbox.put("pod/chrome.ch4", bytes);
        sandbox.ok("drive --data pod --opponents 0 --size 320x240 --screenshot frame.png", &[]);
        image::open(sandbox.path("frame.png")).unwrap().into_rgb8().get_pixel(110, 165).0
    });
    assert!(without[0] < 20 && with[0] > 60, "{without:?} and {with:?}");
}

/// The track is saved again, which restarts the race, and then the program is terminated.
#[cfg(unix)]
#[test]
fn a_restart_and_sigterm_lose_no_telemetry_and_no_replay() {
    use crate::support::{TRACK, wait_for};
    let (sandbox, bytes) = (Sandbox::new(), TRACK.file.write().unwrap());
    let words = "watch --track t.bl4 --opponents 0 --size 64x64 --telemetry t.csv --record r.replay --for 200";
    sandbox.put("t.bl4", &bytes);
    let mut child = sandbox.command(words, &[]).spawn().unwrap();
    let has_rows = |name: &str| {
        std::fs::read_to_string(sandbox.path(name)).is_ok_and(|text| text.lines().count() > 2)
    };
    let mut pause = 6.0;
    wait_for("a restart after the green light", || {
        pause *= 1.5;
        std::thread::sleep(std::time::Duration::from_secs_f64(pause));
        std::fs::rename(sandbox.put("new.bl4", &bytes), sandbox.path("t.bl4")).unwrap();
        std::thread::sleep(std::time::Duration::from_secs(2));
        has_rows("t.csv").then_some(())
    });
    let first = sandbox.read("t.csv");
    std::thread::sleep(std::time::Duration::from_secs_f64(1.5 * pause));
    assert!(
        std::process::Command::new("kill").arg(child.id().to_string()).status().unwrap().success()
    );
    assert!(child.wait().unwrap().success());
    assert!(sandbox.read("t.csv") == first && has_rows("t-2.csv"));
    for name in ["r.replay", "r-2.replay"] {
        assert!(
            sandbox.json(&format!("replay {name}"), &[])["simulated_seconds"].as_f64().unwrap()
                > 5.5
        );
    }
}
