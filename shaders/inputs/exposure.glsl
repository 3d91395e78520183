uniform float day_share;
uniform float scene_exposure;
uniform bool is_grey;
