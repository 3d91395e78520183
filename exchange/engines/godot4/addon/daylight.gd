extends RefCounted
## Where the sun is by day and the moon by night, as Tonewright's own code places them.

const SUNRISE := 5.0
const SUNSET := 19.0
const MOONLIGHT := 0.4
const SWEEP := 150.0  # degrees, as are the rest
const LOWEST := 9.0
const LOWEST_FOR_BANDS := 33.0


## A unit vector. Azimuth 0 is +z and 90 is +x.
static func compass(azimuth: float, elevation := 0.0) -> Vector3:
	var around := deg_to_rad(azimuth)
	var up := deg_to_rad(elevation)
	return Vector3(sin(around) * cos(up), sin(up), cos(around) * cos(up))


## What shaders are told of it.
static func at(hour: float, values: Dictionary) -> Dictionary:
	var is_day := SUNRISE <= hour and hour <= SUNSET
	var length := SUNSET - SUNRISE if is_day else 24.0 - SUNSET + SUNRISE
	var risen := fposmod(hour - (SUNRISE if is_day else SUNSET), 24.0)
	var azimuth: float = values.light_sun_azimuth + (0.5 - risen / length) * SWEEP
	var elevation := maxf(values.light_sun_elevation * values.sun_height * sin(PI * risen / length), LOWEST)
	var presence := smoothstep(0.0, 0.4, minf(risen, length - risen))
	var toward := compass(azimuth, maxf(elevation, LOWEST_FOR_BANDS))
	var light: float = values.light_sun_strength * float(values.sky_shown) * presence * (1.0 if is_day else MOONLIGHT)
	return {
		"light_hour": hour,
		"sun_axes": Basis(compass(azimuth + 90.0), compass(azimuth, elevation + 90.0), compass(azimuth, elevation + 180.0)).transposed(),
		"sun_heading": compass(azimuth),
		"sun_direction": compass(azimuth, elevation),
		"band_direction": toward,
		"sun_presence": presence,
		"cloud_slant": Vector2(toward.x, toward.z) / toward.y,
		"ray_strength": values.light_rays_strength * values.haze * light,
	}
