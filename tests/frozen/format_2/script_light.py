"""Uses the settings of lamps, the day's colours, reflections and weather."""

import tonewright

LAMP = {"light": 9, "light_colour": "#ff9040", "light_strength": 1.2, "light_height": 1.5, "light_flicker": 0.3}
LAMP |= {"light_shadows": True, "light_cone": 200, "light_pitch": 30, "light_hours": (18, 6)}
project = tonewright.load("valley", {"terrain.cells": 32, "light.hour": 21})
project = tonewright.place(tonewright.place(project, "lamp", 2, 2, **LAMP), "embers", -2, 0, amount=1)

with tonewright.Renderer() as renderer:
    plain = renderer.render(project, (160, 120), scale=1)
    for path, value in {
        **{f"weather.{kind}": 1 for kind in ("rain", "snowfall", "leaves", "fireflies", "mist")},
        **{f"light.colours.{strip}": [(20, "#ff4040")] for strip in ("moon", "ambient", "shadow")},
        "light.glow": 0,
        "look.pixel.lamp_share": 0,
        "wind.trees": 0,
        "things.0.light": 3,
        "things.0.light_colour": "#4080ff",
        "things.0.light_strength": 3,
        "things.0.light_height": 5,
        "things.0.light_cone": 40,
        "things.0.light_pitch": -60,
        "things.0.light_hours": (6, 18),
        "things.1.amount": 0,
    }.items():
        assert renderer.render(tonewright.change(project, {path: value}), (160, 120), scale=1) != plain, path

for path, value in {
    "light.colours.sun": ((12.0, "#ffe0c0"),),
    "look.pixel.keeps_lamp_share": False,
    "look.pixel.follows_ramps": False,
    "look.print.pools": True,
    "water.reflection": 0.2,
    "water.ripples": 1,
    "water.reflection_height": 12,
    "weather.puddles": 1,
    "weather.mist_height": 4,
    "sprites.oak.sways": False,
    "things.0.light_flicker": 1,
    "things.0.light_shadows": False,
    "packs.town.swatches.Glass.glows": True,
}.items():
    assert tonewright.value(tonewright.change(project, {path: value}), path) == value

for kind in ("smoke", "embers", "sparkles"):
    assert tonewright.change(project, {"things.1.kind": kind}).things[1].kind == kind

for preset, kind in (("rainy night", "rain"), ("fireflies", "fireflies")):
    assert tonewright.value(tonewright.apply_preset(project, preset), f"weather.{kind}") > 0
