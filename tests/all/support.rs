//! The test data, and ways to run the program and the game.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use podium::input::PadEvent;
use podium::session::{Loading, Player, Session};
use podium::{Launch, Mode, Screen};
use podium_catalog::{Catalog, Location};
use podium_formats::Depth;
use podium_formats::texture::TextureBlock;
use podium_formats::track::TrackFile;
use podium_model::car::{Assignment, Car, Spec};
use podium_model::picture::Picture;
use podium_model::track::Track;
use podium_race::Race;
use podium_sim::RacePlan;
use podium_sim::RaceSetup;
use podium_storage::Store;
use tempfile::TempDir;

/// The built-in content, as an install on disk.
pub static DEMO: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("built-in");
    for file in podium_demo::install().iter() {
        put(&folder.join(&file.path), file.bytes());
    }
    folder
});

/// The folder in `PODIUM_TEST_DATA`, or else the built-in content.
pub static DATA: LazyLock<Catalog> = LazyLock::new(|| {
    Catalog::open(&std::env::var_os("PODIUM_TEST_DATA").map_or_else(|| DEMO.clone(), PathBuf::from))
        .unwrap()
});

/// The first built-in track and car, for tests that rest on what those are like.
pub static TRACK: LazyLock<Arc<Track>> =
    LazyLock::new(|| Arc::new(Catalog::built_in().tracks[0].location.track().unwrap()));
pub static CAR: LazyLock<Car> =
    LazyLock::new(|| Catalog::built_in().cars[0].location.car().unwrap());

pub fn put(path: &Path, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

pub fn bytes_of(file: &Location) -> Vec<u8> {
    file.read_with(Ok).unwrap()
}

/// The first built-in car with some `--set`s.
pub fn tuned(sets: &[&str]) -> Spec {
    let mut setup = CAR.setup.clone();
    for set in sets.iter() {
        set.parse::<Assignment>().unwrap().apply(&mut setup).unwrap();
    }
    CAR.spec(&setup)
}

pub fn each_car(check: impl Fn(Spec, &str)) {
    assert!(!DATA.cars.is_empty());
    for entry in &DATA.cars {
        let car = entry.location.car().unwrap();
        check(car.spec(&car.setup), &entry.name);
    }
}

/// A race of built-in cars.
pub fn race_on(track: Arc<Track>, change: impl FnOnce(&mut RacePlan)) -> RaceSetup {
    let catalog = Catalog::built_in();
    let mut plan = RacePlan::new(&catalog);
    change(&mut plan);
    plan.line_up(&catalog, track, |file| Ok(Arc::new(file.car()?))).unwrap().race
}

/// The same pictures in 256 colours, on pages of 256 pixels.
pub fn index_colours(block: &mut TextureBlock) {
    let pictures: Vec<_> = Picture::pages(block).collect();
    block.palette = (0..=255_u32)
        .flat_map(|index| {
            [(index >> 5) * 255 / 7, (index >> 2 & 7) * 255 / 7, (index & 3) * 85]
                .map(|channel| channel as u8)
        })
        .collect();
    let index = |[red, green, blue]: [u8; 3]| red & 0xE0 | green >> 5 << 2 | blue >> 6;
    for (page, picture) in block.pages.iter_mut().zip(pictures) {
        let pixels = Picture::from_fn(256, 256, |x, y| {
            picture.at(x * picture.width / 256, y * picture.width / 256)
        })
        .pixels;
        page.side = 256;
        page.pixels = pixels.into_iter().map(index).collect();
    }
}

/// A `.BL4` as a `.BL3`.
pub fn indexed(mut file: TrackFile) -> TrackFile {
    let world = &mut file.world;
    let (sky, props) =
        (&mut world.sky, world.props.types.iter_mut().map(|kind| &mut kind.textures));
    sky.flares.clear();
    for textures in
        [&mut world.textures, &mut sky.horizon, &mut sky.clouds].into_iter().chain(props)
    {
        index_colours(&mut textures.block);
    }
    TrackFile { depth: Depth::Indexed, ..file }
}

/// A folder of its own for one test, which is also its `PODIUM_HOME`.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        put(&self.path(name), bytes);
        self.path(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Each `{}` among the words stands for the next path.
    pub fn command(&self, words: &str, paths: &[&Path]) -> Command {
        let (mut command, mut paths) = (Command::new(env!("CARGO_BIN_EXE_podium")), paths.iter());
        command.args(words.split_whitespace().map(|word| {
            if word == "{}" { paths.next().unwrap().as_os_str() } else { OsStr::new(word) }
        }));
        command
            .current_dir(self.0.path())
            .env("PODIUM_HOME", self.0.path())
            .env("PODIUM_DATA", "demo");
        command
    }

    pub fn run(&self, words: &str, paths: &[&Path]) -> Output {
        self.command(words, paths).output().unwrap()
    }

    /// Standard output, of a command that must succeed.
    pub fn ok(&self, words: &str, paths: &[&Path]) -> String {
        let output = self.run(words, paths);
        assert!(
            output.status.success(),
            "{words} {paths:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, words: &str, paths: &[&Path]) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{words} --json"), paths)).unwrap()
    }

    /// The one line of a command that must fail with status 1.
    pub fn refusal(&self, words: &str, paths: &[&Path]) -> String {
        let output = self.run(words, paths);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), message.lines().count()),
            (Some(1), 1),
            "{words} {paths:?}: {message}"
        );
        message
    }
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: impl Into<f64>, share: f64) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!(
        (actual - expected).abs() <= share * expected.abs(),
        "{actual} is not within {share} of {expected}"
    );
}

/// Asks until there is an answer, and fails when there has been none for far too long.
#[track_caller]
pub fn wait_for<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed() < Duration::from_secs(240), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// The game without a window, on a clock of its own.
pub struct Game {
    pub app: App,
    pub home: Sandbox,
}

impl Game {
    pub fn at_title(home: Sandbox) -> Self {
        Self::launch(home, None)
    }

    pub fn racing(home: Sandbox, mode: Mode, change: impl FnOnce(&mut RacePlan)) -> Self {
        let mut plan = RacePlan::new(&Catalog::built_in());
        change(&mut plan);
        Self::launch(home, Some((mode, plan)))
    }

    /// Another running copy, with the same files.
    pub fn beside(home: &Sandbox) -> Self {
        let launch =
            Launch { store: Store::at(&home.path("")), ..Launch::new(Catalog::built_in()) };
        let mut game = Self { app: launch.headless(), home: Sandbox::new() };
        game.settle();
        game
    }

    /// Alone on the first track, at the green light.
    pub fn solo() -> Self {
        let mut game = Self::racing(Sandbox::new(), Mode::Race, |plan| plan.opponents = 0);
        game.run(5.6);
        game
    }

    fn launch(home: Sandbox, race: Option<(Mode, RacePlan)>) -> Self {
        let mut game = Self {
            app: Launch {
                store: Store::at(&home.path("")),
                race,
                ..Launch::new(Catalog::built_in())
            }
            .headless(),
            home,
        };
        game.settle();
        game
    }

    pub fn frame(&mut self, seconds: f64) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
        self.app.update();
    }

    /// Lets any loading end, while no time passes.
    pub fn settle(&mut self) {
        self.frame(0.0);
        wait_for("loading", || {
            self.frame(0.0);
            (!self.app.world().contains_resource::<Loading>()).then_some(())
        });
        for _ in 0..4 {
            self.frame(0.0);
        }
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds * 10.0).round() as usize {
            self.frame(0.1);
        }
    }

    pub fn get<T: Resource>(&self) -> &T {
        self.app.world().resource()
    }

    pub fn get_mut<T: Resource<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
    ) -> Mut<'_, T> {
        self.app.world_mut().resource_mut()
    }

    /// A component of car 0.
    pub fn car<T: Component>(&self) -> &T {
        self.app.world().get(self.get::<Session>().cars[0]).unwrap()
    }

    /// A component of the lone player.
    pub fn player<T: Component>(&self) -> &T {
        let mut players =
            self.app.world().iter_entities().filter(|entity| entity.contains::<Player>());
        players.next().unwrap().get().unwrap()
    }

    pub fn screen(&self) -> Screen {
        self.get::<State<Screen>>().get().clone()
    }

    pub fn key(&mut self, key_code: KeyCode, is_down: bool) {
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key: Key::Unidentified(NativeKey::Unidentified),
            state: if is_down { ButtonState::Pressed } else { ButtonState::Released },
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
        self.frame(0.01);
    }

    pub fn strike(&mut self, key: KeyCode) {
        self.key(key, true);
        self.key(key, false);
    }

    pub fn steps(&self) -> u64 {
        self.get::<Race>().steps
    }

    pub fn send(&mut self, event: PadEvent) {
        self.app.world_mut().write_message(event);
        self.frame(0.01);
    }

    pub fn button(&mut self, control: &str, value: f32) {
        self.send(PadEvent::Button { pad: 0, control: control.into(), value });
    }

    pub fn axis(&mut self, control: &str, value: f32) {
        self.send(PadEvent::Axis { pad: 0, control: control.into(), value });
    }

    pub fn tap(&mut self, control: &str) {
        self.button(control, 1.0);
        self.button(control, 0.0);
    }

    /// Moves down the menu to a row.
    pub fn go_to(&mut self, label: &str) {
        let menu = self.get::<podium::ui::menu::Menu>();
        let row = menu
            .rows
            .iter()
            .position(|row| row.label == label)
            .unwrap_or_else(|| panic!("no row {label} on {:?}", menu.screen()));
        for _ in 0..(row + menu.rows.len() - menu.focus()) % menu.rows.len() {
            self.tap("DPadDown");
        }
    }

    pub fn choose(&mut self, label: &str) {
        self.go_to(label);
        self.tap("South");
        self.settle();
    }

    /// Drives car 0 round with the stick and the triggers, until it has finished.
    pub fn drive_to_the_flag(&mut self) {
        self.button("RightTrigger2", 1.0);
        while self.car::<podium_race::Laps>().finished.is_none() {
            assert!(self.get::<Race>().time() < 400.0, "the car did not get round");
            let (motion, along) = (
                *self.car::<podium_vehicle::Motion>(),
                self.car::<podium_race::Progress>().fix.unwrap().along,
            );
            let lanes = (30..60).flat_map(|ahead| {
                self.get::<Race>().course().route.as_ref().unwrap().lanes_at(along + ahead as f32)
            });
            let aim = lanes
                .take(6)
                .map(|lane| (lane.point - motion.position).normalize())
                .max_by(|a, b| a.dot(motion.forward()).total_cmp(&b.dot(motion.forward())))
                .unwrap();
            self.axis("LeftStickX", (7.0 * aim.dot(motion.right())).clamp(-1.0, 1.0));
            self.frame(0.05);
        }
        self.button("RightTrigger2", 0.0);
        self.axis("LeftStickX", 0.0);
    }
}

/// Eight cars race a track of the command line: all finish, and none respawns or hits walls often.
pub fn assert_races_well(sandbox: &Sandbox, track: &Path, flags: &str) {
    let report = sandbox.json(&format!("simulate --track {{}} --laps 1 {flags}"), &[track]);
    let cars = report["cars"].as_array().unwrap();
    let total = |key: &str| cars.iter().map(|car| car[key].as_u64().unwrap()).sum::<u64>();
    assert!(
        cars.len() == 8 && cars.iter().all(|car| car["finished"] == true),
        "{track:?} {flags}: {report}"
    );
    assert!(total("respawns") == 0 && total("wall_hits") <= 3, "{track:?} {flags}: {report}");
}
