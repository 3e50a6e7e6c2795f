//! Each part of glTF's specification that changes what a track looks like, and bad models.

use bevy::math::{Quat, Vec2, Vec3};
use podium_catalog::Location;
use podium_formats::mesh::Face;
use podium_model::axes;
use podium_model::picture::Picture;
use podium_model::polygon::{Polygon, bounds};
use podium_model::track::Track;
use serde_json::{Value, json};

use crate::modelling::*;
use crate::support::{Game, Sandbox, assert_near};

/// A pad with a start. What a test adds stands over it.
fn pad() -> Model {
    let mut model = Model::new();
    let road = model.material("road", GREY);
    model.object("Pad", road, &plane(60.0, 0.0));
    model.empty("start", Vec3::ZERO);
    model
}

/// With an upright sign 10 wide, whose first texture coordinate runs from 0 to 2. Returns its node.
fn with_sign(model: &mut Model, material: Value) -> usize {
    let material = model.push("materials", material);
    let faces = quad(
        [(0.0, 10.0), (10.0, 10.0), (10.0, 20.0), (0.0, 20.0)].map(|(x, y)| Vec3::new(x, y, 30.0)),
    );
    let node = model.object("Sign", Some(material), &faces);
    for (name, span) in [("TEXCOORD_0", 2.0), ("TEXCOORD_1", 0.4)] {
        let uv = model.numbers(
            "VEC2",
            6,
            faces.iter().flatten().flat_map(|own| [own.x / 10.0 * span, own.y / 10.0 - 1.0]),
        );
        model.attribute(name, uv);
    }
    node
}

/// Its left half is red and solid, and its right half blue with an alpha of 0.4.
fn with_image(model: &mut Model, sandbox: &Sandbox, name: &str, sampler: Value) {
    let pixel = |x, _| image::Rgba(if x < 32 { [255, 0, 0, 255] } else { [0, 0, 255, 102] });
    image::RgbaImage::from_fn(64, 64, pixel).save(sandbox.path(name)).unwrap();
    model.push("images", json!({ "uri": name }));
    model.push("samplers", sampler);
    model.push("textures", json!({ "source": 0, "sampler": 0 }));
}

fn import(model: &Model, sandbox: &Sandbox) -> Track {
    Location::from(&model.write(&sandbox.path("t.gltf"))).track().unwrap()
}

fn raised(track: &Track) -> Vec<Polygon<'_>> {
    let all =
        track.file.world.sectors.iter().flat_map(|sector| Polygon::all(&sector.object, usize::MAX));
    all.filter(|polygon| polygon.position(0).y > 5.0).collect()
}

/// What is drawn at some way across the sign, if anything is.
fn colour_at(track: &Track, x: f32) -> Option<[u8; 3]> {
    let pages: Vec<_> = Picture::pages(&track.file.world.textures.block).collect();
    raised(track).into_iter().find_map(|polygon| {
        let mut corners: Vec<_> =
            (0..polygon.corners()).map(|at| (polygon.position(at).x, polygon.uv(at))).collect();
        corners.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ((left, from), (right, to)) = (corners[0], corners[corners.len() - 1]);
        (left < x && x < right && polygon.face.has(Face::VISIBLE)).then_some(())?;
        if !polygon.face.is_textured() {
            return polygon.face.paint.to_be_bytes()[1..].try_into().ok();
        }
        let uv: Vec2 = from.lerp(to, (x - left) / (right - left));
        let colour = pages[polygon.face.paint as usize].at(uv.x as usize, uv.y as usize);
        (colour != [0; 3] || !polygon.face.has(Face::BLACK_IS_CLEAR)).then_some(colour)
    })
}

const RED: Option<[u8; 3]> = Some([255, 0, 0]);
const BLUE: Option<[u8; 3]> = Some([0, 0, 255]);

#[test]
fn textures_wrap_and_cut_out_as_their_materials_say() {
    let textured = |texture: Value, rest: Value| {
        let mut material = rest;
        material["pbrMetallicRoughness"]["baseColorTexture"] = texture;
        material
    };
    let plain = || json!({ "index": 0 });
    let second_set =
        json!({ "index": 0, "extensions": { "KHR_texture_transform": { "texCoord": 1 } } });
    let cases = [
        (10497, textured(plain(), json!({})), [RED, BLUE, RED, BLUE]),
        (33648, textured(plain(), json!({})), [RED, BLUE, BLUE, RED]),
        (33071, textured(plain(), json!({})), [RED, BLUE, BLUE, BLUE]),
        (10497, textured(second_set, json!({})), [RED; 4]),
        (10497, textured(plain(), json!({ "alphaMode": "MASK" })), [RED, None, RED, None]),
        (
            10497,
            textured(plain(), json!({ "alphaMode": "MASK", "alphaCutoff": 0.3 })),
            [RED, BLUE, RED, BLUE],
        ),
        (10497, textured(plain(), json!({ "alphaMode": "BLEND" })), [RED, BLUE, RED, BLUE]),
    ];
    for (wrap, material, expected) in cases {
        let (mut model, sandbox) = (pad(), Sandbox::new());
        with_image(&mut model, &sandbox, "50% faded.png", json!({ "wrapS": wrap }));
        // A masked material of the same image must not cut holes in this one.
        model.push("materials", textured(plain(), json!({ "alphaMode": "MASK" })));
        with_sign(&mut model, material.clone());
        let track = import(&model, &sandbox);
        assert_eq!(
            [1.25, 3.75, 6.25, 8.75].map(|x| colour_at(&track, x)),
            expected,
            "{wrap} {material}"
        );
    }
}

#[test]
fn every_kind_of_material_has_its_colour() {
    let coloured = |alpha: f32, mode: &str| json!({ "alphaMode": mode, "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, alpha] } });
    let mut unlit = coloured(1.0, "OPAQUE");
    unlit["extensions"] = json!({ "KHR_materials_unlit": {} });
    let cases = [
        (unlit, RED),
        (
            json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": { "diffuseFactor": [0, 0, 1, 1] } } }),
            BLUE,
        ),
        (
            json!({ "emissiveFactor": [0, 0, 1], "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] } }),
            BLUE,
        ),
        (coloured(0.4, "BLEND"), RED),
        (coloured(0.4, "MASK"), None),
    ];
    for (material, expected) in cases {
        let mut model = pad();
        model.json["extensionsRequired"] =
            json!(["KHR_materials_unlit", "KHR_materials_pbrSpecularGlossiness"]);
        with_sign(&mut model, material.clone());
        assert_eq!(colour_at(&import(&model, &Sandbox::new()), 5.0), expected, "{material}");
    }
}

#[test]
fn lights_are_lamps_that_outlast_an_export_and_only_compression_is_called_that() {
    let (mut model, sandbox) = (pad(), Sandbox::new());
    model.json["extensionsRequired"] = json!(["KHR_lights_punctual"]);
    model.json["extensions"] =
        json!({ "KHR_lights_punctual": { "lights": [{ "type": "point" }] } });
    model.node(json!({ "translation": [5, 9, 0], "extensions": { "KHR_lights_punctual": { "light": 0 } } }));
    let lamps = |track: Track| -> Vec<_> {
        track
            .file
            .world
            .lighting
            .lights
            .iter()
            .flat_map(|list| list.iter())
            .map(|lamp| axes::vector(&lamp.position))
            .collect()
    };
    assert_eq!(lamps(import(&model, &sandbox)), [Vec3::new(5.0, 9.0, 0.0)]);
    sandbox.ok("export t.gltf out", &[]);
    assert_eq!(
        lamps(Location::from(&sandbox.path("out/t.glb")).track().unwrap()),
        [Vec3::new(5.0, 9.0, 0.0)]
    );

    for (extension, is_compression) in [("KHR_draco_mesh_compression", true), ("VENDOR_fur", false)]
    {
        model.json["extensionsRequired"] = json!([extension]);
        let said = sandbox.refusal("import {} -o T.BL4", &[&model.write(&sandbox.path("t.gltf"))]);
        assert!(
            said.contains(extension)
                && said.replace(extension, "").contains("compress") == is_compression,
            "{said}"
        );
    }
}

#[test]
fn instances_morphs_and_skins_stand_where_the_specification_puts_them() {
    let changes: [fn(&mut Model, usize); 3] = [
        |model, sign| {
            let places = model.numbers("VEC3", 2, [0.0, 15.0, 0.0, 0.0, 20.0, 0.0]);
            model.json["nodes"][sign]["extensions"] =
                json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": places } } });
        },
        |model, _| {
            let moves = model.numbers("VEC3", 6, [0.0, 40.0, 0.0].repeat(6));
            model.json["meshes"][1]["primitives"][0]["targets"] = json!([{ "POSITION": moves }]);
            model.json["meshes"][1]["weights"] = json!([0.5]);
        },
        |model, sign| {
            let (joints, weights) = (
                model.numbers("VEC4", 6, [0.0; 6]),
                model.numbers("VEC4", 6, [1.0, 0.0, 0.0, 0.0].repeat(6)),
            );
            model.json["accessors"][joints]["componentType"] = 5121.into();
            model.attribute("JOINTS_0", joints);
            model.attribute("WEIGHTS_0", weights);
            let bone = model.empty("Bone", Vec3::Y * 20.0);
            model.json["nodes"][sign]["skin"] =
                model.push("skins", json!({ "joints": [bone] })).into();
            model.json["nodes"][sign]["translation"] = json!([0, 500, 0]);
        },
    ];
    for change in changes {
        let mut model = pad();
        let sign = with_sign(&mut model, json!({}));
        change(&mut model, sign);
        let track = import(&model, &Sandbox::new());
        let (_, high) =
            bounds(raised(&track).into_iter().flat_map(Polygon::triangle_positions).flatten())
                .unwrap();
        assert_near(high.y, 40.0, 0.001);
    }
}

#[test]
fn a_moving_object_has_its_size_and_follows_its_spline() {
    let mut model = pad();
    let node = model.object("Fan", None, &cuboid(Vec3::ZERO, Vec3::splat(400.0)));
    model.json["nodes"][node]["scale"] = json!([0.01, 0.01, 0.01]);
    let times = model.numbers("SCALAR", 2, [0.0, 2.0]);
    // Each key is a tangent, a value and a tangent.
    let places = model.numbers(
        "VEC3",
        6,
        [[0.0; 3], [0.0, 20.0, 0.0], [0.0; 3], [0.0; 3], [32.0, 20.0, 0.0], [0.0; 3]].concat(),
    );
    let quarter = f32::from_le_bytes([0, 90, 0, 90]);
    let turns = model.numbers("VEC4", 2, [f32::from_le_bytes([0, 0, 0, 127]), quarter]);
    (
        model.json["accessors"][turns]["componentType"],
        model.json["accessors"][turns]["normalized"],
    ) = (5120.into(), true.into());
    model.push("animations", json!({
        "samplers": [{ "input": times, "output": places, "interpolation": "CUBICSPLINE" }, { "input": times, "output": turns }],
        "channels": [{ "sampler": 0, "target": { "node": node, "path": "translation" } }, { "sampler": 1, "target": { "node": node, "path": "rotation" } }],
    }));
    let track = import(&model, &Sandbox::new());
    let part = &track.file.world.animations.library[0].mesh_parts[0];
    let pose = &part.poses[part.poses.len() / 4];
    let placement = axes::placement(&pose.rotation, &pose.position);
    assert!(
        pose.shown == 1 && placement.translation.distance([5.0, 20.0, 0.0].into()) < 0.01,
        "{placement}"
    );
    assert!(
        Quat::from_affine3a(&placement).angle_between(Quat::from_rotation_y(22.5_f32.to_radians()))
            < 0.02
    );
    assert_near(axes::vector(&part.objects[0].positions[0]).abs().max_element(), 2.0, 0.001);
}

#[test]
fn copies_of_a_prop_are_one_kind_wherever_their_vertices_are() {
    let mut model = pad();
    for number in 0..205 {
        model.object(
            "prop cone mass=5",
            None,
            &cuboid(Vec3::new(number as f32 / 4.0, 1.0, 30.0), Vec3::splat(2.0)),
        );
    }
    let track = import(&model, &Sandbox::new());
    assert_eq!((track.file.world.props.types.len(), track.props.len()), (1, 205));
    assert_near(
        track.props[204].placement.translation.x - track.props[0].placement.translation.x,
        51.0,
        0.001,
    );
}

#[test]
fn an_export_without_its_race_data_starts_on_its_road() {
    let sandbox = Sandbox::new();
    for entry in podium_catalog::Catalog::built_in().tracks {
        let own = entry.location.track().unwrap();
        let bytes = podium_builder::export_track(&own).unwrap().model;
        let glb = gltf::Glb::from_slice(&bytes).unwrap();
        let mut json: Value = serde_json::from_slice(&glb.json).unwrap();
        let data = json["nodes"]
            .as_array()
            .unwrap()
            .iter()
            .position(|node| node["name"] == "race data")
            .unwrap();
        json["scenes"][0]["nodes"].as_array_mut().unwrap().retain(|node| *node != data);
        let path = sandbox.put(
            "bare.glb",
            gltf::Glb { json: json.to_string().into_bytes().into(), ..glb }.to_vec().unwrap(),
        );
        let length = |track: &Track| track.forward().route.as_ref().expect(&entry.name).length;
        assert_near(length(&Location::from(&path).track().unwrap()), length(&own), 0.08);
    }
}

#[test]
fn a_model_reads_only_what_it_may_and_no_more_than_the_limit() {
    let (mut model, home) = (pad(), Sandbox::new());
    with_image(&mut model, &home, "secret.png", json!({}));
    with_sign(
        &mut model,
        json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }),
    );
    let secret = home.path("secret.png").display().to_string();
    for uri in [secret.clone(), format!("file://{secret}")] {
        model.json["images"][0]["uri"] = uri.into();
        let said = home.refusal("import {} -o T.BL4", &[&model.write(&home.path("t.gltf"))]);
        assert!(said.contains("relative"), "{said}");
    }
    model.json["images"][0]["uri"] = "../secret.png".into();
    let among_mods = model.write(&home.path("mods/t.gltf"));
    home.ok("import {} -o T.BL4", &[&among_mods]);
    assert!(home.refusal("info t", &[]).contains("outside the mods folder"));

    let mut json: Value = serde_json::from_slice(&home.read("t.gltf")).unwrap();
    std::fs::File::create(home.path("large.bin")).unwrap().set_len(100 << 20).unwrap();
    json["buffers"]
        .as_array_mut()
        .unwrap()
        .extend(vec![json!({ "uri": "large.bin", "byteLength": 100 << 20 }); 30]);
    assert!(
        home.refusal("import {} -o T.BL4", &[&home.put("t.gltf", json.to_string())])
            .contains("128 MiB")
    );

    model.json["images"][0]["uri"] = "50%zz.png".into();
    model.write(&among_mods);
    home.put("settings.toml", "race.track = \"T\"");
    assert_eq!(Game::at_title(home).screen(), podium::Screen::Title);
}
