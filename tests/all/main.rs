//! Every test, in one program, so that the engine is linked once.

mod commands;
mod corpus;
mod drivers;
mod finding;
mod formats;
mod game;
mod gamepad;
mod handling;
mod lab;
mod loaders;
mod parameters;
mod rendering;
mod rules;
mod sound;
mod storage;
mod support;
