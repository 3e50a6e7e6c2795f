#import bevy_pbr::mesh_view_bindings::{globals, view}

struct Sky {
    haze: vec3<f32>,
    has_horizon: f32,
    overhead: vec3<f32>,
    has_clouds: f32,
    slopes: vec2<f32>,
    cloud_scale: f32,
    cloud_speed: f32,
    to_sun: vec3<f32>,
    glow: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> sky: Sky;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var horizon: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var horizon_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var clouds: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var clouds_sampler: sampler;

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) way: vec3<f32>,
}

// The rectangle fills the view at the greatest depth.
@vertex
fn vertex(@location(0) position: vec3<f32>) -> Pixel {
    let in_view = view.view_from_clip * vec4(position.xy, 1.0, 1.0);
    return Pixel(vec4(position.xy, 0.0, 1.0), (view.world_from_view * vec4(in_view.xyz, 0.0)).xyz);
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    let height = (in.way.y / length(in.way.xz) - sky.slopes.x) / (sky.slopes.y - sky.slopes.x);
    var colour = mix(sky.haze, sky.overhead, saturate(height));
    if sky.has_horizon > 0.0 && height < 1.3 {
        let uv = vec2(atan2(in.way.z, in.way.x) / 6.2831853, clamp(1.0 - height, 0.5 / 64.0, 63.5 / 64.0));
        colour = mix(colour, textureSampleLevel(horizon, horizon_sampler, uv, 0.0).rgb, smoothstep(-0.02, 0.08, height) * (1.0 - smoothstep(0.9, 1.3, height)));
    }
    let cover = sky.has_clouds * smoothstep(0.7 * sky.has_horizon, 1.4, height);
    if cover > 0.0 {
        let uv = in.way.xz / in.way.y * sky.cloud_scale + vec2(1.0, 0.4) * sky.cloud_speed * globals.time;
        colour = mix(colour, textureSampleLevel(clouds, clouds_sampler, uv, max(2.0 - 4.0 * height, 0.0)).rgb, cover);
    }
    // The glow ends at the haze, which far scenery fades into.
    let sunward = saturate(dot(normalize(in.way), sky.to_sun));
    let wide = sunward * sunward * sunward * sunward;
    let narrow = wide * wide * wide;
    let glow = 0.5 * wide + narrow * narrow;
    colour += (1.0 - colour) * sky.glow * 1.6 * glow * smoothstep(0.0, 0.5, height);
    return vec4(colour * (colour * (colour * 0.3053 + 0.6822) + 0.0125), 1.0);
}
