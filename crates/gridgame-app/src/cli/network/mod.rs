//! `host` and `join`.

mod headless;

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use gridgame_bots::BotSpec;
use gridgame_lab::{Error, Session};
use gridgame_net::{Invite, Token, websocket};

use super::Console;
use super::play::Display;
use super::run::DEFAULT_BOT_TURNS;
use super::setup::SetupArgs;
use crate::Entry;
use crate::online::{Online, second_seat};
use crate::players::seat_named;
use crate::shell::Plan;

/// Host a game for others to join, and print its invites
#[derive(clap::Args)]
pub struct Host {
    #[command(flatten)]
    setup: SetupArgs,
    /// The seat that the host plays, by name or number
    #[arg(long, default_value = "0")]
    seat: String,
    /// Listen here. 0.0.0.0 lets other computers join; without a port, any free one is taken
    #[arg(long, value_name = "IP[:PORT]", default_value = "127.0.0.1", value_parser = socket_address)]
    listen: SocketAddr,
    /// Write this in the invites, where guests reach the host through a router or a tunnel
    #[arg(long, value_name = "NAME:PORT", value_parser = public_address)]
    address: Option<String>,
    #[command(flatten)]
    playing: Playing,
}

/// Join a hosted game, as a player or a spectator
#[derive(clap::Args)]
pub struct Join {
    /// The invite that the host printed
    invite: String,
    /// The seed of the bot [default: the game's, or 0 where that is secret]
    #[arg(long, value_name = "N", requires = "bot")]
    seed: Option<u64>,
    #[command(flatten)]
    playing: Playing,
}

#[derive(clap::Args)]
struct Playing {
    /// Let a bot play, without a display: random, greedy, search or mcts, as in mcts:5000
    #[arg(long, value_name = "BOT", conflicts_with = "terminal")]
    bot: Option<String>,
    /// Record the confirmed turns to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Stop the game after this turn [default for a host's bot: 10000]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Print a bot's last state as a line of JSON
    #[arg(long, requires = "bot")]
    json: bool,
    #[command(flatten)]
    display: Display,
}

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let any_port = || text.parse().map(|ip: IpAddr| SocketAddr::new(ip, 0));
    text.parse()
        .or_else(|_| any_port())
        .map_err(|_| "expected an IP address, with or without a port")
}

fn public_address(text: &str) -> Result<String, &'static str> {
    let invite = Invite { address: text.into(), token: Token(0) }.to_string().parse::<Invite>();
    invite.map(|invite| invite.address).map_err(|_| "expected NAME:PORT")
}

impl Playing {
    fn bot(&self) -> Result<Option<BotSpec>, Error> {
        let spec = self.bot.as_deref().map(str::parse).transpose();
        spec.map_err(|error| Error::unusable(error).within("--bot"))
    }
}

impl Host {
    pub fn run(mut self, games: &'static [Entry], console: &mut Console) -> Result<(), Error> {
        let (game, bot) = (self.setup.game(games)?, self.playing.bot()?);
        let plan = Plan { seed: self.setup.seed, ..Plan::of(game) };
        // A seed that could be guessed would give the secrets away.
        self.setup.seed = Some(plan.next_seed());
        self.setup.settings.splice(..0, second_seat(game));
        let mut session = Session::new(&game.rules, &self.setup.start(game)?)?;
        let seat = seat_named(game, session.seats(), &self.seat).map_err(|e| e.within("--seat"))?;
        let (door, bound) = websocket::listen(self.listen)?;
        let address = self.address.unwrap_or_else(|| bound.to_string());
        if let Some(path) = &self.playing.record {
            session.record(path)?;
        }
        let last_turn = self.playing.turns.or(bot.map(|_| DEFAULT_BOT_TURNS)).unwrap_or(u32::MAX);
        let open = |session, console: &mut Console| {
            let online = Online::host(game, session, seat, last_turn, (door, address))?;
            for (seat, invite) in &online.invites {
                let who =
                    seat.map_or_else(|| "spectators".into(), |seat| game.view.seat_name(seat));
                console.line(format_args!("Invite for {who}: {invite}"))?;
            }
            Ok::<_, Error>(online)
        };
        match bot {
            Some(bot) => self.playing.by_bot(bot, None, open(session, console)?, games, console),
            None => self.playing.display.show(games, |shell| {
                if self.playing.record.is_none() {
                    shell.record(&mut session);
                }
                shell.go_online(open(session, console)?);
                Ok(())
            }),
        }
    }
}

impl Join {
    pub fn run(self, games: &'static [Entry], console: &mut Console) -> Result<(), Error> {
        let (invite, bot) = (self.invite.parse::<Invite>()?, self.playing.bot()?);
        let (last_turn, file) =
            (self.playing.turns.unwrap_or(u32::MAX), self.playing.record.clone());
        let Some(bot) = bot else {
            return self.playing.display.show(games, |shell| {
                let mut online = shell.dial(&invite, last_turn, file);
                online.await_game()?;
                shell.go_online(online);
                Ok(())
            });
        };
        let record =
            move |session: &mut Session| file.iter().try_for_each(|file| session.record(file));
        let mut online = Online::join(games, &invite, last_turn, record);
        online.await_game()?;
        self.playing.by_bot(bot, self.seed, online, games, console)
    }
}
