#include "inputs/noise.glsl"
#include "inputs/paint.glsl"
#include "lib/clouds.glsl"
#include "lib/wind.glsl"
uniform float light_clouds_cover;
uniform float light_clouds_size;
uniform float light_clouds_softness;
uniform float light_clouds_height;
uniform vec2 cloud_slant;
uniform vec2 wind_velocity;
uniform vec2 wind_heading;
uniform float wind_strength;
uniform float wind_gust_speed;
uniform float wind_gust_size;
uniform float wind_shelter;
uniform float grass_rate;

Clouds getClouds() {
    return Clouds(light_clouds_cover, light_clouds_size, light_clouds_softness, light_clouds_height, cloud_slant, wind_velocity);
}

Wind getWind() {
    return Wind(wind_heading, wind_strength, wind_gust_speed, wind_gust_size, getPaintable(PAINT_WIND_SHELTER, wind_shelter), grass_rate);
}
