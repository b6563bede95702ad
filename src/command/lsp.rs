//! `chamfer lsp`: the language server, on standard input and output.

use std::io::ErrorKind;
use std::sync::Arc;

use lsp_server::Message;

use super::status::Status;
use super::terminal::Printer;
use crate::host::Host;
use crate::project::fault::Fault;
use crate::server::Server;

pub fn run(host: &Arc<dyn Host>) -> Result<Status, Fault> {
    let mut server = Server::new(host.clone());
    let mut output = Printer::stdout(&**host);
    let mut input = host.stdin();
    while let Some(message) = Message::read(&mut input).transpose() {
        // Invalid data is for the server to answer.
        if let Err(error) = &message
            && error.kind() != ErrorKind::InvalidData
        {
            return Err(Fault::cannot("read", "standard input", error));
        }
        let framed = |body: String| format!("Content-Length: {}\r\n\r\n{body}", body.len());
        output.print(server.receive(message).into_iter().map(framed).collect::<String>())?;
        if let Some(status) = server.exit_status() {
            return Ok(if status == 0 { Status::Valid } else { Status::Invalid });
        }
    }
    Ok(Status::Valid)
}
