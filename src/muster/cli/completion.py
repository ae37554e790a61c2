"""The command that prints a shell's tab-completion script."""

import click
from click.shell_completion import FishComplete, ZshComplete

from muster.cli.console import say
from muster.cli.parameters import OneOf

# click's own script for Bash does not quote names with spaces, and needs a newer Bash than macOS has.
_BASH = r"""_muster_completion() {
    local IFS=$'\n' line
    COMPREPLY=()
    for line in $(env COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD=$COMP_CWORD _MUSTER_COMPLETE=bash_complete "$1"); do
        [[ $line == plain,* ]] || continue
        case ${COMP_WORDS[COMP_CWORD]} in
            \"* | \'*) COMPREPLY+=("${line#plain,}") ;;
            *) COMPREPLY+=("$(printf %q "${line#plain,}")") ;;
        esac
    done
}
complete -o default -F _muster_completion muster"""

_START_ZSH_COMPLETION = "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }\n"

# It asks as Bash would. With no answer, PowerShell completes the names of files.
_POWERSHELL = r"""Register-ArgumentCompleter -Native -CommandName muster -ScriptBlock {
    param($word, $command, $cursor)
    $before = @($command.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor })
    $words = @($before | ForEach-Object { $_.Extent.Text }) + $word.Trim("'", '"')
    $env:COMP_WORDS = ($words | ForEach-Object { '"' + $_.Trim("'", '"').Replace('\', '/') + '"' }) -join ' '
    $env:COMP_CWORD = $before.Count
    $env:_MUSTER_COMPLETE = 'bash_complete'
    try { $lines = muster } finally { Remove-Item Env:COMP_WORDS, Env:COMP_CWORD, Env:_MUSTER_COMPLETE }
    $lines | Where-Object { $_ -like 'plain,*' } | ForEach-Object {
        $name = $_.Substring(6)
        $text = if ($name -match '[^\w./-]') { "'" + $name.Replace("'", "''") + "'" } else { $name }
        [System.Management.Automation.CompletionResult]::new($text, $name, 'ParameterValue', $name)
    }
}"""


@click.command()
@click.argument("shell", type=OneOf(["bash", "zsh", "fish", "powershell"]))
@click.pass_context
def completion_command(context: click.Context, shell: str) -> None:
    """Print a script for your shell's start-up file.

    \b
    Bash, zsh:   eval "$(muster completion bash)"
    fish:        muster completion fish | source
    PowerShell:  muster completion powershell | Out-String | Invoke-Expression
    """
    root = context.find_root().command
    if shell == "zsh":
        heading, _, script = ZshComplete(root, {}, "muster", "_MUSTER_COMPLETE").source().partition("\n")
        say(f"{heading}\n{_START_ZSH_COMPLETION}{script}")
    elif shell == "fish":
        say(FishComplete(root, {}, "muster", "_MUSTER_COMPLETE").source())
    else:
        say(_BASH if shell == "bash" else _POWERSHELL)
