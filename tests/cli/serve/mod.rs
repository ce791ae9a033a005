//! `warodds serve`, asked over loopback as its page asks it. `page/tests` drives the page itself.

mod edits;
mod table;
mod unknowns;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::launcher::{Desk, project_file};

struct Server {
    child: Child,
    /// Such as `127.0.0.1:41234`.
    address: String,
}

struct Reply {
    status: u16,
    head: String,
    /// Null unless it is JSON.
    body: Value,
}

impl Server {
    fn start(desk: &Desk, arguments: &[&str]) -> Self {
        let mut command = desk.process(&[&["serve", "--port", "0"], arguments].concat());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        Self { child, address: url.split('/').nth(2).unwrap_or_default().into() }
    }

    fn send(&self, line: &str, headers: &str, body: &str) -> Reply {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let length = body.len();
        let head = format!(
            "{line} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\nConnection: close"
        );
        // A server that refuses a request may hang up before it has all been sent.
        let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
        let mut reply = String::new();
        let _ = stream.read_to_string(&mut reply);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        let body = serde_json::from_str(body).unwrap_or_default();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body }
    }

    fn get(&self, route: &str) -> Reply {
        self.send(&format!("GET {route}"), &format!("Host: {}", self.address), "")
    }

    fn post(&self, route: &str, body: &str) -> Reply {
        let headers = format!("Host: {}\r\nContent-Type: application/json", self.address);
        self.send(&format!("POST {route}"), &headers, body)
    }

    fn ask(&self, route: &str, draft: &Value) -> Reply {
        self.post(route, &json!({ "draft": draft }).to_string())
    }

    #[track_caller]
    fn answer(&self, route: &str, draft: &Value) -> Value {
        let reply = self.ask(&format!("/api/{route}"), draft);
        assert_eq!(reply.status, 200, "{}\n{draft}", reply.body);
        reply.body
    }

    fn opening(&self) -> Value {
        self.get("/api/start").body["opening"].take()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Reply {
    #[track_caller]
    fn is_refusal(&self, status: u16, phrase: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        assert!(self.body["error"]["cause"].as_str().unwrap().contains(phrase), "{}", self.body);
    }
}

#[test]
fn it_opens_on_loopback_with_the_odds_of_the_file_given() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[&project_file("tests/cases/siege.toml")]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let outlook = &server.ask("/api/odds", &server.opening()).body["outlook"];
    assert_eq!(outlook["battle"]["attacker"]["shown"], "88.83%");
    let risks = &outlook["sides"][0]["blocks"][4]["groups"][0]["rows"][0];
    assert_eq!(risks["figures"][0]["shown"], "16.30%");
    let fields = |of: &Value| of.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(fields(&outlook["sides"][0]), ["side", "name", "blocks"]);
    assert_ne!(server.ask("/api/pin", &server.opening()).status, 200);
}

#[test]
fn every_reply_forbids_foreign_scripts() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    for (route, status) in [("/", 200), ("/assets/main.js", 200), ("/assets/../Cargo.toml", 404)] {
        let reply = server.get(route);
        assert_eq!(reply.status, status, "{route}");
        assert!(reply.head.contains("default-src 'none'; script-src 'self'"), "{route}");
    }
}

#[test]
fn another_name_or_another_site_is_refused() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    server.send("GET /", "Host: elsewhere.example", "").is_refusal(403, "address");
    let from_elsewhere = "Host: localhost\r\nOrigin: http://elsewhere.example";
    server.send("POST /api/open", from_elsewhere, "").is_refusal(403, "only the page");
    assert_eq!(server.send("GET /", "Host: localhost", "").status, 200);
}

#[test]
fn a_request_cannot_name_a_file_to_read() {
    let desk = Desk::new();
    desk.write("parent.toml", "system = 'clash'");
    let server = Server::start(&desk, &[]);
    server.post("/api/open", "extends = 'parent.toml'").is_refusal(422, "opened from disk");
    let mut draft = server.opening();
    draft["kept"] = "extends = 'parent.toml'".into();
    server.ask("/api/odds", &draft).is_refusal(422, "opened from disk");
}

#[test]
fn a_bad_value_is_traced_to_its_control_and_typed_text_is_never_syntax() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    let mut draft = server.opening();
    draft["values"]["attacker"]["help"] =
        json!([["St. \"John\"", { "kind": "wise", "skill": "4 }\n[x]" }]]);
    let reply = server.ask("/api/odds", &draft);
    reply.is_refusal(422, "is not an ability");
    assert_eq!(reply.body["error"]["path"], json!(["attacker", "help", "St. \"John\"", "skill"]));
}

#[test]
fn it_keeps_answering_after_bad_requests() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    server.post("/api/odds", "{").is_refusal(400, "JSON");
    server.post("/api/open", &"#".repeat((256 << 10) + 1)).is_refusal(413, "256 KiB");
    server.ask("/api/roll", &json!({ "system": "chess" })).is_refusal(422, "system");
    let mut draft = server.opening();
    for odd in [json!([[]]), json!([1, null]), json!({ "a": { "b": [] } }), json!(true)] {
        draft["values"]["attacker"] = odd;
        assert_eq!(server.ask("/api/odds", &draft).status, 422, "{draft}");
    }
    // A request that never finishes arriving holds up no other.
    let mut stalled = TcpStream::connect(&server.address).unwrap();
    stalled
        .write_all(b"POST /api/open HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        .unwrap();
    assert_eq!(server.ask("/api/odds", &server.opening()).status, 200);
}

#[test]
fn a_huge_grid_is_refused_and_a_huge_war_is_cut_short() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    let mut draft = server.opening();
    draft["kept"] = "[grid]\n'attacker.troops' = { from = 1, to = 1000000 }".into();
    server.ask("/api/odds", &draft).is_refusal(422, "limit of 10,000 cells");

    let mut draft = server.open(&crate::duel::duel(crate::duel::UNSOLVABLE));
    draft["values"]["battles"] = "1e13".into();
    draft["values"]["war"] = json!({ "max_battles": "100" });
    draft["values"]["attacker"]["npcs"] = "64".into();
    let method = server.answer("odds", &draft)["outlook"]["method"].take();
    let wars: String =
        method.as_str().unwrap().split(' ').next().unwrap().matches(char::is_numeric).collect();
    assert!(wars.parse::<u64>().unwrap() <= 1_000_000, "{method}");
}

#[test]
fn an_answer_too_long_to_show_is_refused() {
    let desk = Desk::new();
    let server = Server::start(&desk, &["--system", "banners"]);
    let mut draft = server.opening();
    let weights =
        |step: i32, count| (1..=count).map(|n| format!("{} = 1,", n * step)).collect::<String>();
    draft["values"]["attacker"]["banners"] = weights(100, 100).into();
    draft["values"]["attacker"]["bonus_vp"] = weights(1, 20).into();
    server.ask("/api/odds", &draft).is_refusal(422, "more work");
    draft["values"]["attacker"]["name"] = "a".repeat(201).into();
    server.ask("/api/roll", &draft).is_refusal(422, "200 letters");
}

#[test]
fn a_battle_too_slow_to_solve_is_simulated() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    let mut draft = server.opening();
    let link = |n: u32| json!([n.to_string(), { "kind": "wise", "skill": "B4", "ob": "2" }]);
    for side in ["attacker", "defender"] {
        draft["values"][side]["help"] = (0..20).map(link).collect();
        draft["values"][side]["dragons"] = "8".into();
    }
    let method = server.answer("odds", &draft)["outlook"]["method"].take();
    assert!(method.as_str().unwrap().contains("simulated battles"), "{method}");
    let method = server.ask("/api/impact", &draft).body["method"].take();
    assert!(method.as_str().unwrap().contains("simulated battles"), "{method}");
}

#[test]
fn saving_gives_back_the_file_that_was_opened() {
    let desk = Desk::new();
    let case = std::fs::read_to_string(project_file("tests/cases/banner-intrigue.toml")).unwrap();
    desk.write("before.toml", case + "\n[[expect]]\nmetric = 'draw'\nmax = 0.5\n");
    let server = Server::start(&desk, &[]);
    let mut draft = server.post("/api/open", &desk.read("before.toml")).body["draft"].take();
    draft["places"] = json!([2, 1, 1]);
    let saved = server.ask("/api/save", &draft).body["text"].take();
    let saved = saved.as_str().unwrap();
    assert_eq!(saved, desk.read("before.toml"));

    // A released link holds no source.
    draft.as_object_mut().unwrap().remove("source");
    let saved = server.ask("/api/save", &draft).body["text"].take();
    assert!(saved.as_str().unwrap().starts_with("# Unknown numbers"), "{saved}");
    desk.write("after.toml", saved.as_str().unwrap());
    let odds = |file| desk.run(&["odds", file, "--set=name=same", "--format=json"]).success();
    assert_eq!(odds("after.toml"), odds("before.toml"));

    draft["places"] = json!([3, 0, 0]);
    server.ask("/api/odds", &draft).is_refusal(422, "no such cell");
}

#[test]
fn a_port_that_is_taken_is_a_usage_error() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    let port = server.address.rsplit(':').next().unwrap();
    desk.run(&["serve", "--port", port]).fails(2, &["cannot listen", "--port"]);
}

#[test]
fn saving_keeps_the_order_of_the_axes_and_the_line_ends() {
    let text = "system = 'clash'\r\nattacker.general = { strategy = 4, will = 4 }\r\n\
        defender.general = { strategy = 4, will = 4 }\r\n\r\n[grid]\r\nattacker.bonus_dice = [0, 1]\r\n\
        defender.bonus_dice = [0, 1]\r\nattacker.right_terrain = [false, true]";
    let desk = Desk::new();
    let server = Server::start(desk.write("grid.toml", text), &["grid.toml"]);
    assert_eq!(server.ask("/api/save", &server.opening()).body["text"], text);
}
