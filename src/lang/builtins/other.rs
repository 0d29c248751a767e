//! Printing and leaving.

use crate::lang::builtin::{Arguments, Builtin, builtin};
use crate::lang::error::{Cause, Result};
use crate::lang::format::format;
use crate::lang::interpreter::Interpreter;
use crate::lang::printer::Style;
use crate::lang::value::Value;

#[rustfmt::skip]
pub static BUILTINS: &[Builtin] = &[
    builtin(["format", "destination control &rest values", "Fills in a text; t prints it and nil returns it", "(format nil \"~a took ~5,2f\" 'bfs 1.5)"], format_to),
    builtin(["print", "value", "Prints a value on a new line", "(print '(1 \"a\"))"], print),
    builtin(["princ", "value", "Prints a value without quotes", "(princ \"a\")"], princ),
    builtin(["terpri", "", "Ends the line", "(terpri)"], terpri),
    builtin(["show", "value", "Prints anything, as the prompt would", "(show (puzzle 'tough))"], show),
    builtin(["quit", "&optional status", "Leaves puzl", "(quit)"], quit),
    builtin(["exit", "&optional status", "The same as `quit`", "(exit 0)"], quit),
];

fn format_to(interpreter: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    let prints = arguments[0].is(&Value::T);
    if !prints && arguments[0].is_true() {
        return Err(arguments[0].is_not("a destination: give t to print, or nil for a string"));
    }
    let is_mid_line = prints && interpreter.output.is_mid_line();
    let text = format(arguments[1].string()?, &arguments[2..], is_mid_line)?;
    if !prints {
        interpreter.check_room(text.len())?;
        return Ok(text.into());
    }
    interpreter.output.print(&text);
    Ok(Value::Nil)
}

fn print(interpreter: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    interpreter.output.print(&format!("\n{} ", arguments[0].printed(Style::Readable)?));
    Ok(arguments[0].clone())
}

fn princ(interpreter: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    interpreter.output.print(&arguments[0].printed(Style::Plain)?);
    Ok(arguments[0].clone())
}

fn terpri(interpreter: &mut Interpreter, _: Arguments) -> Result<Value> {
    interpreter.output.print("\n");
    Ok(Value::Nil)
}

fn show(interpreter: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    interpreter.show(&arguments[0])?;
    Ok(interpreter.quietly(arguments[0].clone()))
}

fn quit(_: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    let status = arguments.first().map(|status| {
        u8::try_from(status.integer()?).map_err(|_| status.is_not("a status from 0 to 255"))
    });
    Err(Cause::Quit(status.transpose()?).into())
}
