//! Steps through the menus, and the changes of screen that a race brings about.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use podium_net::RemoteRace;
use podium_race::Race;
use podium_sim::replay::Playing;
use podium_sound::Cue;
use podium_storage::Settings;
use podium_storage::mods::Kind;

use super::cards::{self, Cards};
use super::choices::{self, JoinedPlayers};
use super::library::{self, Library};
use super::row::{Effect, Row, turned};
use super::stack::Menu;
use super::{
    browse, championship, cups, designs, folders, garage, model, network, options, owners_report,
    players, preview, replacing, results, rivals, setup, title,
};
use crate::app::screen::{Backdrop, Screen};
use crate::common::mode::Mode;
use crate::common::notices::Notices;
use crate::editor::Editor;
use crate::input::{Action, Inputs, Listening, Nav, Typed};
use crate::lab::{Lab, RaceThisCar};
use crate::session::{self, Frame, LoadNews, Session, outcome};

/// From crossing the line to the results, in seconds.
const LAP_OF_HONOUR: f64 = 3.5;
/// Left and right move by this many rows in a long list.
const PAGE: usize = 10;

pub(crate) fn plugin(app: &mut App) {
    let menu = (
        navigate,
        pause,
        players::join,
        network::follow,
        open_results,
        follow_editor,
        race_saved_car,
        refresh,
        preview::race_behind_menus,
    );
    app.add_plugins((
        browse::plugin,
        designs::plugin,
        model::plugin,
        network::plugin,
        owners_report::plugin,
    ))
    .init_resource::<Menu>()
    .init_resource::<Cards>()
    .init_resource::<JoinedPlayers>()
    .init_resource::<Library>()
    .init_resource::<folders::Subfolders>()
    .add_systems(Update, menu.chain().in_set(Frame::Menu))
    .add_systems(
        Update,
        (follow_loading, enter_top_screen).chain().after(Frame::Load).before(Frame::Show),
    )
    .add_systems(
        OnEnter(Screen::Title),
        (|mut party: ResMut<JoinedPlayers>| party.0.clear(), championship::load),
    )
    .add_systems(OnEnter(Screen::Table), replacing::look)
    .add_systems(OnEnter(Screen::Records), library::read_records)
    .add_systems(OnEnter(Screen::Replays), library::read_replays)
    .add_systems(OnEnter(Screen::Ghosts), library::read_ghosts);
}

/// At once, so that no frame is of two screens.
fn enter_top_screen(world: &mut World) {
    let menu = world.resource::<Menu>();
    let (screen, backdrop) = (menu.screen().clone(), menu.backdrop());
    if **world.resource::<State<Screen>>() != screen
        || **world.resource::<State<Backdrop>>() != backdrop
    {
        NextState::set_if_neq(&mut world.resource_mut(), screen);
        NextState::set_if_neq(&mut world.resource_mut(), backdrop);
        world.run_schedule(StateTransition);
    }
}

fn rows_of(world: &mut World, screen: &Screen) -> Vec<Row> {
    match screen {
        Screen::Race | Screen::Editor => Vec::new(),
        Screen::Browse(seat) => browse::rows(world, *seat),
        Screen::Model => model::rows(world),
        Screen::Workshop => browse::workshop(world),
        Screen::Editable => browse::editable(world),
        Screen::Designs => designs::rows(world),
        Screen::Designer => designs::designer(),
        Screen::Title => title::rows(world),
        Screen::Setup(mode) => setup::rows(world, *mode),
        Screen::Garage(seat) => garage::rows(world, *seat),
        Screen::Ghosts => library::ghosts(world),
        Screen::Players => players::rows(world),
        Screen::Seat(seat) => players::seat(world, *seat),
        Screen::Championship => championship::rows(world),
        Screen::Cups => cups::rows(world),
        Screen::Medals => cups::medals(world),
        Screen::Rivals => rivals::rows(world),
        Screen::TrackList => championship::track_list(world),
        Screen::Table => championship::table(world),
        Screen::Replacement => replacing::rows(world),
        Screen::Records => library::records(world),
        Screen::Replays => library::replays(world),
        Screen::Settings => options::settings(world),
        Screen::Bindings(kind) => options::bindings(world, *kind),
        Screen::Folder(folder) => folders::browse(world, folder),
        Screen::Found => [Row::button("Continue", super::stack::leave_race)]
            .into_iter()
            .chain(owners_report::row(world))
            .collect(),
        Screen::Pause => results::pause(world),
        Screen::Results if !world.contains_resource::<RemoteRace>() => results::rows(world),
        Screen::Results
        | Screen::Network
        | Screen::Host
        | Screen::Games
        | Screen::Lobby
        | Screen::NextRace
        | Screen::Remove
        | Screen::Points
        | Screen::RaceMenu
        | Screen::Keyboard(_) => network::rows(world, screen),
    }
}

fn refresh(world: &mut World) {
    enter_top_screen(world);
    let screen = world.resource::<Menu>().screen().clone();
    if screen == Screen::Results {
        outcome::note(world);
        championship::note_result(world);
    }
    cards::prepare(world);
    let rows = rows_of(world, &screen);
    let mut menu = world.resource_mut::<Menu>();
    let focus = menu.focus().min(rows.len().saturating_sub(1));
    let for_text = rows.get(focus).is_some_and(|row| row.typing.is_some());
    menu.set_focus(focus);
    menu.rows = rows;
    let party = &world.resource::<JoinedPlayers>().0;
    let for_players = (screen == Screen::Players && party.len() < session::Request::MAX_PLAYERS)
        .then(|| party.clone());
    world.insert_resource(Listening { for_text, for_players });
}

fn navigate(
    world: &mut World,
    mut steps: Local<MessageCursor<Nav>>,
    mut letters: Local<MessageCursor<Typed>>,
) {
    for Typed(letter) in letters.read(world.resource()).copied().collect::<Vec<_>>() {
        let menu = world.resource::<Menu>();
        if let Some(typing) = menu.rows.get(menu.focus()).and_then(|row| row.typing.clone()) {
            typing(world, letter);
        }
    }
    for step in steps.read(world.resource()).copied().collect::<Vec<_>>() {
        refresh(world);
        let mut menu = world.resource_mut::<Menu>();
        let (focus, count, is_title) =
            (menu.focus(), menu.rows.len(), *menu.screen() == Screen::Title);
        let Some(row) = menu.rows.get(focus).cloned() else { return };
        match (step, row.effect_of(step)) {
            (Nav::Up, _) => menu.set_focus(turned(focus, -1, count)),
            (Nav::Down, _) => menu.set_focus(turned(focus, 1, count)),
            (Nav::Back, _) | (_, Some(Effect::Back)) => menu.back(),
            (_, Some(Effect::Open(screen))) => menu.open(screen.clone()),
            (_, Some(Effect::Run(action))) => action(world, if step == Nav::Left { -1 } else { 1 }),
            (Nav::Left | Nav::Right, None) if is_title => {
                let second = menu.second_column();
                menu.set_focus(if focus < second { second } else { 0 })
            }
            (Nav::Left, None) if count > 2 * PAGE => menu.set_focus(focus.saturating_sub(PAGE)),
            (Nav::Right, None) if count > 2 * PAGE => menu.set_focus((focus + PAGE).min(count - 1)),
            (_, None) => continue,
        }
        world.write_message(if step == Nav::Accept { Cue::MenuAccept } else { Cue::MenuMove });
    }
}

fn pause(
    session: Option<Res<Session>>,
    screen: Res<State<Screen>>,
    players: Query<&Inputs>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut menu: ResMut<Menu>,
    mut notices: ResMut<Notices>,
    mut has_focus: Local<bool>,
    mut was_racing: Local<bool>,
) {
    let mut has_lost_focus = false;
    for change in focus_changes.read() {
        has_lost_focus = std::mem::replace(&mut *has_focus, change.focused) && !change.focused;
    }
    // The press that closed the menu must not open it again.
    let is_racing = **screen == Screen::Race && *menu.screen() == Screen::Race;
    let may_be_asked = std::mem::replace(&mut *was_racing, *menu.screen() == Screen::Race);
    let Some(session) = session.filter(|session| is_racing && session.mode != Mode::Attract) else {
        return;
    };
    let was_cut_off = players.iter().any(|inputs| inputs.was_cut_off);
    if was_cut_off {
        notices.show("The controller was disconnected");
    }
    let is_asked = may_be_asked && players.iter().any(|inputs| inputs.began(Action::Pause));
    // The lab and the spectator's view are used beside an editor.
    let was_left = has_lost_focus && matches!(session.mode, Mode::Race | Mode::TimeAttack);
    let is_local = session.grid.is_none();
    if is_asked || was_cut_off || (was_left && is_local) {
        menu.open(if is_local { Screen::Pause } else { Screen::RaceMenu });
        *was_racing = false;
    }
}

fn open_results(world: &mut World) {
    let is_over = outcome::decided_at(world)
        .is_some_and(|time| world.resource::<Race>().time() > time + LAP_OF_HONOUR);
    // A server says when its race is over.
    let is_live = !world.contains_resource::<Playing>() && !world.contains_resource::<RemoteRace>();
    let mut menu = world.resource_mut::<Menu>();
    if is_over
        && is_live
        && *menu.screen() == Screen::Race
        && !std::mem::replace(&mut menu.has_shown_results, true)
    {
        menu.open(Screen::Results);
    }
}

fn follow_loading(mut news: MessageReader<LoadNews>, mut menu: ResMut<Menu>) {
    for news in news.read() {
        match (news.mode, news.has_started) {
            (Mode::Attract, _) => {}
            (_, true) => menu.close(),
            _ if !news.is_restart && *menu.screen() == Screen::Race => menu.open(Screen::Title),
            _ => {}
        }
    }
}

fn follow_editor(editor: Option<Res<Editor>>, mut menu: ResMut<Menu>) {
    let wanted = match (editor, menu.screen()) {
        (None, Screen::Editor) => Screen::Title,
        (Some(editor), screen) if !editor.is_driving && *screen != Screen::Editor => Screen::Editor,
        _ => return,
    };
    *menu = Menu::default();
    menu.open(wanted);
}

/// On the lab's track, and against the field that the menus last chose.
fn race_saved_car(world: &mut World) {
    let Some(RaceThisCar(car)) = world.remove_resource() else { return };
    browse::choose(world, Kind::Car, &car, None);
    world.resource_mut::<Settings>().tune.clear();
    world.resource_mut::<Lab>().is_open = false;
    let mut request = choices::request(world, Mode::Race);
    if let Some(session) = world.get_resource::<Session>() {
        request.plan.track = session.plan.track.clone();
        request.plan.rules.reverse = session.plan.rules.reverse;
    }
    session::submit(world, request);
}
