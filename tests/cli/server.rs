//! A running `serve` or `review`, and requests to it on loopback.

use std::io::{Read, Write};

use serde_json::Value;

use crate::course::{Course, Running};

pub struct Server {
    _running: Running,
    host: String,
    /// This is the token of the link that the command printed.
    pub teacher: String,
}

impl Server {
    pub fn launch(course: &Course, command: &str) -> Self {
        let (running, mut lines) =
            Running::start(course.command(&[command, "--port=0", "--jobs=2"]));
        let line = lines.next().unwrap();
        let (host, teacher) = line.split_once("http://").unwrap().1.split_once("/#").unwrap();
        assert!(host.starts_with("127.0.0.1:"));
        Self { _running: running, host: host.into(), teacher: teacher.into() }
    }

    /// Posts if there is a body.
    pub fn send(&self, token: &str, path: &str, headers: &str, body: &str) -> (u16, Value) {
        let (method, length, host) =
            (if body.is_empty() { "GET" } else { "POST" }, body.len(), &self.host);
        let mut socket = std::net::TcpStream::connect(host).unwrap();
        let head = format!(
            "Host: {host}\r\nConnection: close\r\nAuthorization: Bearer {token}\r\n{headers}"
        );
        write!(
            socket,
            "{method} /api/{path} HTTP/1.1\r\n{head}Content-Length: {length}\r\n\r\n{body}"
        )
        .unwrap();
        let mut reply = String::new();
        socket.read_to_string(&mut reply).unwrap();
        (
            reply[9..12].parse().unwrap(),
            serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap(),
        )
    }
}
