//! Who is let in, and all that they can ask. No route takes a path, so none can reach another file.

use std::io;

use serde::{Serialize, de::DeserializeOwned};
use setdress::{Failure, Problem, report::Record};

use crate::{
    catalog,
    http::{Request, Response},
    inspect, overlay,
    session::Session,
    studio::Studio,
};

const PAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/index.html"));
const STYLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/editor.css"));
pub const SCRIPT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/editor.js"));

const JSON: &str = "application/json";
const GLB: &str = "model/gltf-binary";

/// Keeps out whoever lacks the token, and other sites even if they have it.
pub struct Gate {
    port: u16,
    token: String,
}

impl Gate {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// What follows the token in `path`, if the request may come in.
    pub fn admit<'a>(&self, path: &'a str, host: Option<&str>, origin: Option<&str>) -> Option<&'a str> {
        let ((token, route), host) = (path.strip_prefix('/')?.split_once('/')?, host?);
        // Every byte is compared, so that the time taken gives none away.
        let difference = token.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | a ^ b);
        let has_token = token.len() == self.token.len() && difference == 0;
        let is_here = ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port));
        let is_own = origin.is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
        (has_token && is_here && is_own).then_some(route)
    }
}

pub fn answer(studio: &Studio, Request { method, route, body }: &Request) -> Response {
    let answered = match (method.as_str(), route.as_str()) {
        ("GET", "") => Ok(Response::new("text/html; charset=utf-8", PAGE)),
        ("GET", "editor.js") => Ok(Response::new("text/javascript; charset=utf-8", SCRIPT)),
        ("GET", "editor.css") => Ok(Response::new("text/css; charset=utf-8", STYLE)),
        ("POST", "welcome") => Ok(json(&studio.welcome())),
        ("POST", "open") => {
            read(body).map_err(Failure::from).and_then(|choice| studio.open(&choice)).map(|()| json(&()))
        }
        ("POST", "updates") => read(body).map_err(Failure::from).map(|seen| json(&studio.updates(seen))),
        ("POST", _) => studio.with_session(|session| ask(session, route, body)),
        _ => Ok(Response::refusal("404 Not Found")),
    };
    answered.unwrap_or_else(|Failure(problems)| {
        let records: Vec<_> = problems.iter().map(Record::from).collect();
        Response { status: "422 Unprocessable Content", ..json(&records) }
    })
}

fn ask(session: &mut Session, route: &str, body: &str) -> Result<Response, Problem> {
    Ok(match route {
        "edit" => json(&session.edit(body)?),
        "drag" => json(&session.drag(read::<Option<String>>(body)?.as_deref())?),
        "save" => json(&session.save(read(body)?)?),
        "revert" => json(&session.revert()?),
        "restart" => json(&session.restart()?),
        "snapshot" => json(&session.snapshot()?),
        "audit" => json(&session.audit()?),
        "models" => Response::new(GLB, session.mirror.models.glb(&session.assets, &read::<Vec<u32>>(body)?)?),
        "plants" => json(&session.mirror.copies(&read::<Vec<String>>(body)?)),
        "piece" => json(&session.mirror.models.sample(&session.assets, &read::<String>(body)?)?),
        "export" => Response::new(GLB, session.export()?),
        "catalog" => json(&catalog::catalog(&session.assets)),
        "inspect" => json(&inspect::inspect(&mut session.dresser, &read::<String>(body)?)),
        "overlay" => json(&overlay::overlay(&session.dresser, &read(body)?)?),
        _ => Response::refusal("404 Not Found"),
    })
}

fn read<T: DeserializeOwned>(body: &str) -> Result<T, Problem> {
    serde_json::from_str(body).map_err(|error| Problem::error(format!("the request makes no sense: {error}")))
}

fn json(value: &impl Serialize) -> Response {
    Response::new(JSON, serde_json::to_vec(value).expect("keys are text"))
}
