//! The plumbing of JSON-RPC.

use lsp_server::{ErrorCode, Message, Notification};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Why a message could not be dealt with.
pub struct Refusal(pub ErrorCode, pub String);

pub type Answer<T> = Result<T, Refusal>;

impl Refusal {
    /// The parameters make no sense.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self(ErrorCode::InvalidParams, message.into())
    }

    /// The request is sound, but cannot be carried out.
    pub fn failed(message: impl Into<String>) -> Self {
        Self(ErrorCode::RequestFailed, message.into())
    }
}

pub fn parse<T: DeserializeOwned>(params: Value) -> Answer<T> {
    serde_json::from_value(params).map_err(|error| Refusal::invalid(error.to_string()))
}

pub fn notify<N: lsp_types::notification::Notification>(params: N::Params) -> Message {
    Notification::new(N::METHOD.into(), params).into()
}

/// `lsp_server` writes a message only with its header.
pub fn to_json(message: &Message) -> String {
    #[derive(Serialize)]
    struct Versioned<'a> {
        jsonrpc: &'static str,
        #[serde(flatten)]
        message: &'a Message,
    }
    let versioned = Versioned { jsonrpc: "2.0", message };
    serde_json::to_string(&versioned).expect("a message is made of JSON values")
}
