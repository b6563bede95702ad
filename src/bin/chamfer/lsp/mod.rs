//! `chamfer lsp`: the language server.
//!
//! It is one thread that answers each message before it reads the next. An edit reruns the whole
//! front end, which takes about a millisecond, so there is nothing to cancel or to cache.

mod diagnostics;
mod documents;
mod navigation;
mod positions;
mod requests;

use std::io::{self, Write};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::{InitializeParams, MessageType, ShowMessageParams};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::documents::Server;
use crate::outcome::{Fault, Status};
use crate::terminal;

/// Why a message could not be dealt with.
struct Refusal(ErrorCode, String);

type Answer<T> = Result<T, Refusal>;

pub fn run() -> Result<Status, Fault> {
    let mut session = Session::default();
    let (mut input, mut output) = (io::stdin().lock(), Vec::new());
    loop {
        let written = match Message::read(&mut input) {
            Ok(None) => return Ok(Status::Valid),
            Ok(Some(Message::Notification(it))) if it.method == notice::Exit::METHOD => {
                return Ok(if session.is_shut_down { Status::Valid } else { Status::Invalid });
            }
            Ok(Some(message)) => {
                session.take(message).iter().try_for_each(|it| it.write(&mut output))
            }
            // `Response` cannot have the null id that the protocol wants here.
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                let error = json!({"code": ErrorCode::ParseError as i32, "message": terminal::abridged(&error.to_string())});
                let body = json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string();
                write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())
            }
            Err(error) => return Err(Fault::cannot("read", "standard input", error)),
        };
        written.map_err(|error| Fault::cannot("write", "a message", error))?;
        terminal::send(io::stdout(), "standard output", &std::mem::take(&mut output))?;
    }
}

#[derive(Default)]
struct Session {
    /// Present once the client has sent `initialize`.
    server: Option<Server>,
    is_shut_down: bool,
}

impl Session {
    /// Gives the messages to send in turn.
    fn take(&mut self, message: Message) -> Vec<Message> {
        match (message, &mut self.server) {
            (Message::Request(request), _) => {
                let id = request.id.clone();
                vec![Message::from(match self.answer(request) {
                    Ok(result) => Response::new_ok(id, result),
                    Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
                })]
            }
            // A notification has no answer that an error could go in.
            (Message::Notification(it), Some(server)) => {
                server.hear(it).unwrap_or_else(|Refusal(_, message)| {
                    vec![notify::<notice::ShowMessage>(ShowMessageParams {
                        typ: MessageType::ERROR,
                        message,
                    })]
                })
            }
            _ => Vec::new(),
        }
    }

    fn answer(&mut self, Request { method, params, .. }: Request) -> Answer<Value> {
        match (method.as_str(), &self.server) {
            _ if self.is_shut_down => {
                Err(Refusal(ErrorCode::InvalidRequest, "the server has been shut down".into()))
            }
            ("initialize", None) => {
                let server = self.server.insert(Server::new(&parse::<InitializeParams>(params)?));
                let about = json!({"name": "chamfer", "version": env!("CARGO_PKG_VERSION")});
                Ok(json!({"capabilities": server.capabilities(), "serverInfo": about}))
            }
            ("initialize", _) => {
                Err(Refusal(ErrorCode::InvalidRequest, "`initialize` may come only once".into()))
            }
            (_, None) => {
                Err(Refusal(ErrorCode::ServerNotInitialized, "`initialize` must come first".into()))
            }
            ("shutdown", _) => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            (_, Some(server)) => server.answer(&method, params),
        }
    }
}

fn parse<T: DeserializeOwned>(params: Value) -> Answer<T> {
    serde_json::from_value(params).map_err(|error| invalid(error.to_string()))
}

fn invalid(message: String) -> Refusal {
    Refusal(ErrorCode::InvalidParams, message)
}

fn notify<N: notice::Notification>(params: N::Params) -> Message {
    Notification::new(N::METHOD.into(), params).into()
}
