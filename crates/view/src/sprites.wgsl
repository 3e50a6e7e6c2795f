#import bevy_pbr::mesh_view_bindings::view

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var flares: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var flares_sampler: sampler;

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    // The coordinates on the sprite, and its form: 0 flat, 1 a puff, 2 a flare.
    @location(0) shape: vec3<f32>,
    @location(1) colour: vec4<f32>,
}

@vertex
fn vertex(@location(0) position: vec3<f32>, @location(1) shape: vec3<f32>, @location(5) colour: vec4<f32>) -> Pixel {
    return Pixel(view.clip_from_world * vec4(position, 1.0), shape, colour);
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    if in.shape.z > 1.5 {
        let picture = textureSampleLevel(flares, flares_sampler, in.shape.xy, 0.0).rgb;
        // A dim colour with a hard edge reads as a brown disc, so it is paled and softened.
        let pale = mix(vec3(max(picture.r, max(picture.g, picture.b))), picture, 0.35);
        let from_middle = 2.0 * fract(2.0 * in.shape.xy) - 1.0;
        return in.colour * vec4(pale * pale * saturate(1.0 - dot(from_middle, from_middle)), 0.0);
    }
    let out = 2.0 * in.shape.xy - 1.0;
    let body = saturate(1.0 - dot(out, out));
    return in.colour * select(1.0, body * body, in.shape.z > 0.5);
}
