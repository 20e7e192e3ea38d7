//! Runs `ninehole describe`.

use clap_complete::Shell;
use clap_mangen::Man;

use super::{DONE, output};
use crate::model::{Error, Result};
use crate::rubric;

/// Print shell completions, the man page, or the JSON Schema of rubric.yaml
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ninehole describe bash > ~/.local/share/bash-completion/completions/ninehole"
)]
pub struct Args {
    what: What,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum What {
    Bash,
    Zsh,
    Fish,
    Man,
    Schema,
}

impl Args {
    pub fn run(self, mut command: clap::Command) -> Result<u8> {
        let mut text = Vec::new();
        let mut completions =
            |shell| clap_complete::generate(shell, &mut command, "ninehole", &mut text);
        match self.what {
            What::Bash => completions(Shell::Bash),
            What::Zsh => completions(Shell::Zsh),
            What::Fish => completions(Shell::Fish),
            What::Man => {
                manual(command, &mut text).map_err(|cause| Error::Grader(cause.to_string()))?
            }
            What::Schema => text = format!("{:#}\n", rubric::schema().as_value()).into(),
        }
        output::write(None, &text).map(|()| DONE)
    }
}

/// Writes one page, with a section for each command.
fn manual(mut command: clap::Command, out: &mut Vec<u8>) -> std::io::Result<()> {
    fn sections(command: &clap::Command, out: &mut Vec<u8>) -> std::io::Result<()> {
        for command in command.get_subcommands().filter(|command| command.get_name() != "help") {
            let (page, mut body) = (Man::new(command.clone()), Vec::new());
            page.render_synopsis_section(&mut body)?;
            page.render_description_section(&mut body)?;
            page.render_options_section(&mut body)?;
            // The example is not refilled, so that it can be pasted.
            let example = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            body.extend(format!(".PP\n.nf\n{}\n.fi\n", example.replace('-', "\\-")).bytes());
            let name = command.get_bin_name().unwrap_or_default().to_uppercase();
            let body = String::from_utf8_lossy(&body).replace(".SH ", ".SS ");
            out.extend(format!(".SH \"{name}\"\n{body}").bytes());
            sections(command, out)?;
        }
        Ok(())
    }

    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    sections(&command, out)?;
    out.extend(
        b".SH \"EXIT STATUS\"\n.nf\n0  done\n1  the answer or board is wrong, or has no single solution\n\
          2  bad usage or unusable input\n3  the grader could not do all of its job\n.fi\n",
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use crate::cli::Cli;

    #[test]
    fn every_help_has_an_example_that_parses() {
        let mut commands = vec![Cli::command()];
        while let Some(command) = commands.pop() {
            let help = command.get_after_help().expect("each command has an example").to_string();
            let lines = help.strip_prefix("Example:\n").unwrap().split(['&', '\n']).map(str::trim);
            for line in lines.filter(|line| line.starts_with("ninehole")) {
                let words = line.split(' ').take_while(|&word| word != ">");
                assert_eq!(Cli::try_parse_from(words).err().map(|error| error.to_string()), None);
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
