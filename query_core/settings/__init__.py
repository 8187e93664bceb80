"""Defines the rules and waivers that a project configures, as plain data that a manifest can store."""
