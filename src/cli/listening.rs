//! Holds the options by which `serve` and `review` listen.

use std::net::{IpAddr, TcpListener};

use super::output;
use crate::model::{Error, Result, os_error};

#[derive(clap::Args)]
pub struct Listening {
    /// The address to listen on. 0.0.0.0 lets the whole network in
    #[arg(long, value_name = "IP", default_value = "127.0.0.1")]
    host: IpAddr,
    /// Where others reach it, for their links [default: where it listens]
    #[arg(long, value_name = "URL", value_parser = url)]
    url: Option<String>,
}

fn url(text: &str) -> std::result::Result<String, &'static str> {
    let is_whole = ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme))
        && !text.contains(['#', '?', ' ']);
    let advice = "give an address such as https://golf.example.edu";
    is_whole.then(|| text.trim_end_matches('/').into()).ok_or(advice)
}

impl Listening {
    /// Takes the port, and gives the address for links, which has no final slash.
    pub fn bind(&self, port: u16) -> Result<(TcpListener, String)> {
        if self.host.is_unspecified() && self.url.is_none() {
            let cause = "the links need an address that others can reach. Add --url.";
            return Err(Error::Input(cause.into()));
        }
        let unusable = |cause: std::io::Error| {
            let (host, cause, advice) =
                (self.host, os_error(&cause), "Choose another --port or --host.");
            Error::Input(format!("cannot listen on {host}, port {port}: {cause}. {advice}"))
        };
        let listener = TcpListener::bind((self.host, port)).map_err(unusable)?;
        let local = format!("http://{}", listener.local_addr().map_err(unusable)?);
        let address = self.url.clone().unwrap_or(local);
        if !self.host.is_loopback() && address.starts_with("http:") {
            output::warn(
                "without TLS, others on the network can read links and code. Use a proxy.",
            );
        }
        Ok((listener, address))
    }
}

/// Prints the `invitation`, and serves until the process is ended.
pub fn serve(
    listener: TcpListener,
    invitation: &str,
    run: impl FnOnce(TcpListener) -> std::io::Result<()>,
) -> Result<()> {
    let stopped = |cause| Error::Grader(format!("the server stopped: {cause}. Start it again."));
    let local = listener.local_addr().map_err(stopped)?;
    output::note(&format!("listening on http://{local}; Ctrl-C stops, and loses nothing"));
    output::print(&format!("{invitation}\n"))?;
    run(listener).map_err(stopped)
}
