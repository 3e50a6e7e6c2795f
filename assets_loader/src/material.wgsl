// Colours are worked with as a screen shows them, as in 1997, and made linear last.
#import bevy_pbr::{mesh_functions, mesh_view_bindings::view}

struct Atmosphere {
    fog_colour: vec3<f32>,
    fog_distance: f32,
    to_sun: vec3<f32>,
    fog_strength: f32,
    sun_colour: vec3<f32>,
    ambient: f32,
    sky_colour: vec3<f32>,
    sharpness: f32,
    detail_level: f32,
}

struct FrameLight {
    headlights: array<vec4<f32>, 4>,
    beams: array<vec4<f32>, 4>,
    mirrors: array<vec4<f32>, 4>,
    size: vec2<f32>,
    headlight_count: u32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> atmosphere: Atmosphere;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var page: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var page_sampler: sampler;

// The mist's top and strength, and whether there is chrome.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var<uniform> common_to_all: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var chrome: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var chrome_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var<uniform> frame: FrameLight;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var reflection: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(8) var reflection_sampler: sampler;

const HEADLIGHT_REACH: f32 = 85.0;
const HEADLIGHTS_SEEN: f32 = f32(#{HEADLIGHTS_SEEN});
// A face that is baked brighter than this gains nothing from a headlight, except at night.
const FULL_LIGHT: f32 = 1.3;

// Mist has two thirds of its strength over this distance.
const MIST_DEPTH: f32 = 120.0;
// Along a face that is seen at a slant.
#ifdef EXTRAS
const MOST_SAMPLES: f32 = 3.0;
#else
const MOST_SAMPLES: f32 = 1.0;
#endif

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    // The last channel is 1 for a shiny face, plus twice the detail level.
    @location(3) colour: vec4<f32>,
    @location(4) tile: vec4<f32>,
}

// With several samples, a pixel's centre may lie off its face. Values that were carried on that far
// would sparkle on a face seen edge on. The picture's place is kept within its tile anyway.
struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(perspective, centroid) colour: vec3<f32>,
    @location(2) @interpolate(perspective, centroid) from_eye: vec3<f32>,
    @location(3) @interpolate(perspective, centroid) normal: vec3<f32>,
    @location(4) @interpolate(flat) tile: vec4<f32>,
    @location(5) @interpolate(flat) shine: f32,
    // Above 0, the colour of a face that has lost its texture.
    @location(6) @interpolate(flat) plain: vec4<f32>,
    // How far its colours are turned round the colour wheel, in radians.
    @location(7) @interpolate(flat) turn: f32,
}

fn mean_colour(tile: vec4<f32>) -> vec3<f32> {
    let extent = (tile.zw - tile.xy) * vec2<f32>(textureDimensions(page));
    let level = max(log2(min(extent.x, extent.y)) - 2.0, 0.0);
    var sum = vec4(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let share = 0.3 + 0.4 * vec2(f32(corner % 2), f32(corner / 2));
        sum += textureSampleLevel(page, page_sampler, mix(tile.xy, tile.zw, share), level);
    }
    return sum.rgb / max(sum.a, 0.01);
}

@vertex
fn vertex(in: Vertex) -> Pixel {
    let position = mesh_functions::get_world_from_local(in.instance) * vec4(in.position, 1.0);
    var out: Pixel;
    out.clip = view.clip_from_world * position;
#ifdef TEXTURED
    if floor(in.colour.a / 2.0) > atmosphere.detail_level {
        out.plain = vec4(mean_colour(in.tile), 1.0);
    }
#endif
    out.uv = in.uv;
    out.tile = in.tile;
    out.from_eye = position.xyz - view.world_position;
    out.normal = mesh_functions::mesh_normal_local_to_world(in.normal, in.instance);
    out.colour = in.colour.rgb;
    out.shine = in.colour.a % 2.0;
#ifdef LIT
    let light = unpack4x8unorm(mesh_functions::get_tag(in.instance));
    let upward = 0.5 + 0.5 * out.normal.y;
    let sun = atmosphere.sun_colour * 0.6 * max(dot(out.normal, atmosphere.to_sun), 0.0);
    out.colour *= atmosphere.ambient * (0.8 + 0.3 * upward) * mix(0.6, 1.0, light.x) + sun * light.x + light.y * (0.3 + 0.7 * upward);
    out.shine *= mix(0.25, 1.0, light.x);
    out.turn = 6.2831853 * light.z;
#else
    out.shine *= 0.6 * min(in.colour.g * in.colour.g, 1.0);
#endif
    return out;
}

// Filters by hand, because the hardware would reach into the page's other tiles.
fn sample_tile(uv: vec2<f32>, tile: vec4<f32>) -> vec4<f32> {
    let size = vec2<f32>(textureDimensions(page));
    var at = uv * size;
    let across = dpdx(at);
    let down = dpdy(at);
    let lengths = vec2(length(across), length(down));
    let longer = max(lengths.x, lengths.y);
    let footprint = max(max(min(lengths.x, lengths.y), longer / MOST_SAMPLES), 1.0);
    let samples = clamp(round(longer / footprint), 1.0, MOST_SAMPLES);
    let bounds = tile * size.xyxy;
    let extent = bounds.zw - bounds.xy;
    let level = clamp(log2(footprint), 0.0, max(floor(log2(min(extent.x, extent.y))) - 1.0, 0.0));

    // Only the texels of the coarser level that lie wholly inside the tile.
    let texel = exp2(ceil(level));
    let low = (ceil(bounds.xy / texel) + 0.5) * texel;
    let high = max((floor(bounds.zw / texel) - 0.5) * texel, low);

    let seam = round(at);
    at = mix(at, seam + clamp((at - seam) / clamp(abs(across) + abs(down), vec2(1e-4), vec2(1.0)), vec2(-0.5), vec2(0.5)), atmosphere.sharpness * step(longer, 1.0));
#ifndef EXTRAS
    return textureSampleLevel(page, page_sampler, clamp(at, low, high) / size, level);
#else
    let stride = select(down, across, lengths.x > lengths.y) / samples;
    at -= stride * (samples - 1.0) / 2.0;
    var sum = vec4(0.0);
    for (var taken = 0.0; taken < samples; taken += 1.0) {
        sum += textureSampleLevel(page, page_sampler, clamp(at + stride * taken, low, high) / size, level);
    }
    return sum / samples;
#endif
}

fn headlights(point: vec3<f32>) -> f32 {
    var light = 0.0;
    for (var lamp = 0u; lamp < frame.headlight_count; lamp++) {
        let apart = point - frame.headlights[lamp].xyz;
        let ahead = dot(apart, frame.beams[lamp].xyz);
        let spread = 1.8 + 0.4 * ahead;
        let within = saturate(1.0 - (dot(apart, apart) - ahead * ahead) / (spread * spread));
        light += within * saturate(ahead / 5.0) * saturate(1.0 - ahead / HEADLIGHT_REACH);
    }
    return min(light, 1.2);
}

// Greys have no hue to turn, so they get a tint.
fn repaint(colour: vec3<f32>, turn: f32) -> vec3<f32> {
    let axis = vec3(0.57735);
    let turned = colour * cos(turn) + cross(axis, colour) * sin(turn) + axis * dot(axis, colour) * (1.0 - cos(turn));
    return turned * (0.85 + 0.2 * cos(turn + vec3(0.0, 4.18879, 2.0944)));
}

// What a point shows that lies in the camera's mirror, and how much of it.
fn mirrored_at(point: vec3<f32>, pixel: vec2<f32>) -> vec4<f32> {
    let quarter = vec2<u32>(step(frame.size / 2.0, view.viewport.xy + 1.5));
    let plane = frame.mirrors[quarter.x + 2u * quarter.y];
    // The cameras that draw into pictures are smaller, and have no mirror.
    let is_on_screen = view.viewport.z > 0.49 * frame.size.x;
    if !is_on_screen || dot(plane.xyz, plane.xyz) == 0.0 || abs(dot(plane, vec4(point, 1.0))) > 0.3 {
        return vec4(0.0);
    }
    let flipped = vec2(2.0 * view.viewport.x + view.viewport.z - pixel.x, pixel.y);
    let picture = textureSampleLevel(reflection, reflection_sampler, flipped / frame.size, 0.0).rgb;
    let grazing = 1.0 - abs(dot(normalize(point - view.world_position), plane.xyz));
    return vec4(sqrt(picture), 0.2 + 0.4 * grazing * grazing * grazing);
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    var colour = in.colour;
    let point = view.world_position + in.from_eye;
#ifdef EXTRAS
#ifndef LIT
    let night = 0.9 - 3.0 * atmosphere.sky_colour.g;
    let dark = saturate(max(night, FULL_LIGHT - max(colour.r, max(colour.g, colour.b))));
    if dark > 0.0 && dot(in.from_eye, in.from_eye) < HEADLIGHTS_SEEN * HEADLIGHTS_SEEN {
        colour *= 1.0 + vec3(2.3, 2.15, 1.75) * dark * headlights(point) * saturate(3.0 - 3.0 * dot(in.from_eye, in.from_eye) / (HEADLIGHTS_SEEN * HEADLIGHTS_SEEN));
    }
#endif
#endif
#ifdef TEXTURED
    let picture = sample_tile(in.uv, in.tile);
    colour *= select(picture.rgb, in.plain.rgb * picture.a, in.plain.a > 0.0);
#ifdef MAY_DISCARD
    if picture.a < 0.4 {
        discard;
    }
    colour /= picture.a;
#endif
#endif
#ifdef LIT
    if in.turn > 0.0 {
        colour = repaint(colour, in.turn);
    }
#endif
    let distance = length(in.from_eye);
#ifdef SHINY
    if in.shine > 0.0 {
        let normal = normalize(in.normal);
        let mirrored = reflect(in.from_eye / distance, normal);
        let grazing = 1.0 - abs(dot(mirrored, normal));
        var sky = mix(atmosphere.fog_colour, atmosphere.sky_colour, saturate(2.0 * mirrored.y)) * smoothstep(-0.12, 0.02, mirrored.y);
        if common_to_all.z > 0.0 {
            let facing = (view.view_from_world * vec4(normal, 0.0)).xy;
            sky = textureSampleLevel(chrome, chrome_sampler, 0.5 + vec2(0.49, -0.49) * facing, 0.0).rgb;
        }
        let glint = smoothstep(0.93, 1.0, dot(mirrored, atmosphere.to_sun));
        colour = mix(colour, sky * 1.2, in.shine * (0.1 + 0.3 * common_to_all.z + 0.4 * grazing * grazing * grazing)) + in.shine * 0.5 * glint * glint * atmosphere.sun_colour;
#ifdef EXTRAS
#ifndef LIT
        let mirror = mirrored_at(point, in.clip.xy);
        colour = mix(colour, mirror.rgb, mirror.a);
#endif
#endif
    }
#endif
    if common_to_all.y > 0.0 {
        let low = view.world_position.y + min(in.from_eye.y, 0.0);
        let within = distance * saturate((common_to_all.x - low) / max(abs(in.from_eye.y), 0.01));
        colour = mix(colour, atmosphere.fog_colour, common_to_all.y * (1.0 - exp(-within / MIST_DEPTH)));
    }
    let depth = saturate(distance / atmosphere.fog_distance - 0.04);
    colour = saturate(mix(colour, atmosphere.fog_colour, atmosphere.fog_strength * depth * (1.0 + 0.04 * depth)));
    return vec4(colour * (colour * (colour * 0.3053 + 0.6822) + 0.0125), 1.0);
}
