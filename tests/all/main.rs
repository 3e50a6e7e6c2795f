//! Every test, in one program, so that the engine is linked once.

#![allow(clippy::disallowed_methods, reason = "what a test feeds in may differ in its last bits")]

mod balance;
mod banks;
mod championship;
mod commands;
mod corpus;
mod devices;
mod drivers;
mod editions;
mod editor;
mod finding;
mod formats;
mod found_laps;
mod found_roads;
mod game;
mod gamepad;
mod ghosts;
mod gltf_features;
mod handling;
mod keyboard;
mod lab;
mod libraries;
mod loaders;
mod modelling;
mod models;
mod mods;
mod nothing_lost;
mod other_platforms;
mod overwriting;
mod owners_report;
mod parameters;
mod recovery;
mod rendering;
mod replays;
mod roads;
mod rules;
mod saved_cars;
mod snapshots;
mod sound;
mod split_screen;
mod storage;
mod support;
