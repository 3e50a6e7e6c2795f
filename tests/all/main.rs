//! Every test, in one program, so that the engine is linked once.

mod balance;
mod championship;
mod commands;
mod corpus;
mod devices;
mod drivers;
mod finding;
mod formats;
mod game;
mod gamepad;
mod handling;
mod keyboard;
mod lab;
mod libraries;
mod loaders;
mod parameters;
mod recovery;
mod rendering;
mod replays;
mod roads;
mod rules;
mod sound;
mod split_screen;
mod storage;
mod support;
