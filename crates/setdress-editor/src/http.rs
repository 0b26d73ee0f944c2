//! As much of HTTP/1.1 as one page needs, with a bound on all that a client can make it hold.

use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::Arc,
    thread,
    time::Duration,
};

use crate::routes::Gate;

/// Cookies are shared by every port of a host, so a head may be long through no fault of the page's.
const MOST_HEAD_BYTES: u64 = 64 << 10;
const MOST_BODY_BYTES: u64 = 4 << 20;
const MOST_CONNECTIONS: usize = 128;
const PATIENCE: Duration = Duration::from_secs(30);

/// Textures come out of a GLB as blobs. Nothing else is loaded but from this server.
const SAFEGUARDS: &str = "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src blob: data:; connect-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Referrer-Policy: same-origin\r\n\
    Cache-Control: no-store\r\n";

/// One that the [`Gate`] has let in.
pub struct Request {
    pub method: String,
    /// What follows the token.
    pub route: String,
    pub body: String,
}

pub struct Response {
    pub status: &'static str,
    pub media: &'static str,
    pub body: Cow<'static, [u8]>,
}

impl Response {
    pub fn new(media: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { status: "200 OK", media, body: body.into() }
    }

    pub fn refusal(status: &'static str) -> Self {
        Self { status, ..Self::new("text/plain", status.as_bytes()) }
    }
}

type Answer<'a> = &'a (dyn Fn(&Request) -> Response + Sync);

/// Gives each connection a thread, for ever.
pub fn serve(listener: &TcpListener, gate: &Gate, answer: Answer) {
    // Each thread holds a share, which it gives up however it ends.
    let open = Arc::new(());
    thread::scope(|scope| {
        for stream in listener.incoming().flatten().filter(|_| Arc::strong_count(&open) <= MOST_CONNECTIONS) {
            let share = open.clone();
            scope.spawn(move || {
                // An error means that the client has gone.
                _ = converse(&stream, gate, answer);
                drop(share);
            });
        }
    });
}

fn converse(stream: &TcpStream, gate: &Gate, answer: Answer) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let mut reader = BufReader::new(stream);
    while !reader.fill_buf()?.is_empty() {
        match read(&mut reader, gate)? {
            Ok(request) => write(stream, &answer(&request), "keep-alive")?,
            Err(status) => return write(stream, &Response::refusal(status), "close"),
        }
    }
    Ok(())
}

/// The inner error is the status to refuse with. No body is read until the head has passed the gate.
fn read(reader: &mut impl BufRead, gate: &Gate) -> io::Result<Result<Request, &'static str>> {
    const BAD: &str = "400 Bad Request";
    let (mut text, mut limited) = (Vec::new(), reader.take(MOST_HEAD_BYTES));
    while !text.ends_with(b"\r\n\r\n") {
        if limited.read_until(b'\n', &mut text)? == 0 {
            return Ok(Err("431 Request Header Fields Too Large"));
        }
    }
    let mut fields = [httparse::EMPTY_HEADER; 64];
    let mut head = httparse::Request::new(&mut fields);
    let (Ok(httparse::Status::Complete(_)), Some(method), Some(path)) = (head.parse(&text), head.method, head.path)
    else {
        return Ok(Err(BAD));
    };
    let field = |name: &str| {
        let found = head.headers.iter().find(|field| field.name.eq_ignore_ascii_case(name));
        found.map(|field| String::from_utf8_lossy(field.value))
    };
    let Some(route) = gate.admit(path, field("host").as_deref(), field("origin").as_deref()) else {
        return Ok(Err("403 Forbidden"));
    };
    let length = match field("content-length").map_or(Ok(0), |length| length.parse()) {
        _ if field("transfer-encoding").is_some() => return Ok(Err("411 Length Required")),
        Ok(length @ ..=MOST_BODY_BYTES) => length,
        Ok(_) => return Ok(Err("413 Content Too Large")),
        Err(_) => return Ok(Err(BAD)),
    };
    let mut body = vec![0; length as usize];
    reader.read_exact(&mut body)?;
    Ok(String::from_utf8(body).or(Err(BAD)).map(|body| Request { method: method.into(), route: route.into(), body }))
}

fn write(mut stream: &TcpStream, Response { status, media, body }: &Response, connection: &str) -> io::Result<()> {
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media}\r\nContent-Length: {}\r\nConnection: {connection}\r\n{SAFEGUARDS}\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(body)
}
