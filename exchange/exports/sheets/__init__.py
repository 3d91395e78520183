"""Sprite sheets: one model or prop and its clips, from several sides, on a transparent background."""

from tonewright.exchange.exports.sheets.subject import subjects as subjects
