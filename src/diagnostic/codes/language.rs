//! Codes of the parser, the checker and the tree's validators.

use super::{codes, vertex};

codes! {
    UNDECLARED_NAME "undeclared-name"
        "A name is declared before it is used, in the same scope or one around it.",
        vertex("void main() { x = 1.0; }", "void main() { float x = 1.0; }");
}
