"""Bundles: a zip of a project with the files that it links to."""

BUNDLE_SUFFIX = ".zip"
