package agent

import (
	"encoding/json"
	"strings"
)

// ShellLine returns the hook as a line for a POSIX shell. It starts no process but the hook.
//
// Without the binary it warns once, when the session starts, and otherwise lets all go on:
// some clients take "command not found" for a refusal, and then drop the prompt or never stop.
func (w Wiring) ShellLine(client string, event HookEvent) string {
	call := w.call(client, event, quotePOSIX)
	if w.FailsClosed(event.Kind) {
		return call + " || { echo " + quotePOSIX(FailedClosed.In(w.Locale)) + " >&2; exit 2; }"
	}
	absent := "exit 0"
	if event.Kind == SessionStart {
		// A string always encodes.
		message, _ := json.Marshal(ProgramMissing.In(w.Locale))
		absent = "{ echo " + quotePOSIX(`{"systemMessage":`+string(message)+`}`) + "; exit 0; }"
	}
	found := "command -v " + quotePOSIX(w.Program) + " >/dev/null || " + absent + "; "
	if event.Kind == Stop || event.Kind == Prompt {
		// Replies to these are JSON, so any other exit code is a binary that crashed or cannot start.
		return found + call + " || exit 1"
	}
	return found + "exec " + call
}

// PowerShellLine is ShellLine for Windows. With a bare program name it is also valid for a teammate's POSIX shell.
func (w Wiring) PowerShellLine(client string, event HookEvent) string {
	call := w.call(client, event, quotePowerShell)
	if strings.HasPrefix(call, "'") {
		call = "& " + call
	}
	if w.FailsClosed(event.Kind) {
		reason := quotePowerShell(FailedClosed.In(w.Locale))
		return call + "; if (-not $?) { [Console]::Error.WriteLine(" + reason + "); exit 2 }"
	}
	return call + "; exit 0"
}

// Line returns the hook as a line for the shell that clients use on an operating system.
func (w Wiring) Line(client string, event HookEvent, goos string) string {
	switch {
	case w.Shared:
		return w.sharedLine(client, event)
	case goos == "windows":
		return w.PowerShellLine(client, event)
	}
	return w.ShellLine(client, event)
}

const sharedOpening = "echo `# <#` >/dev/null; "

// IsSharedLine reports whether a hook's line is the one for every system.
func IsSharedLine(line string) bool { return strings.HasPrefix(line, sharedOpening) }

// sharedLine holds both lines, each where the other shell sees a comment. To PowerShell, <# and #> enclose one.
// A POSIX shell finds the first of those marks inside backticks, and takes all from the second on for its own comment.
func (w Wiring) sharedLine(client string, event HookEvent) string {
	return sharedOpening + w.ShellLine(client, event) + "; exit #> | Out-Null; " +
		w.PowerShellLine(client, event)
}

// WarningLines returns the hook as a line for a POSIX shell and as one for PowerShell, for a client that shows stderr
// as a warning on exit code 2, and takes any failure at a tool call for a refusal.
//
// So a tool call goes on even if the binary is an older one that does not know the client.
func (w Wiring) WarningLines(client string, event HookEvent) (posix, powerShell string) {
	if w.FailsClosed(event.Kind) {
		return w.ShellLine(client, event), w.PowerShellLine(client, event)
	}
	call := w.call(client, event, quotePOSIX)
	found := "command -v " + quotePOSIX(w.Program) + " >/dev/null || "
	powerShell = w.PowerShellLine(client, event)
	switch event.Kind {
	case ToolCall:
		return call + " || exit 0", powerShell
	case SessionStart:
		warn := "{ echo " + quotePOSIX(ProgramMissing.In(w.Locale)) + " >&2; exit 2; }"
		posix = found + warn + "; " + call + " || exit 2"
	default:
		posix = found + "exit 0; exec " + call
	}
	return posix, strings.TrimSuffix(powerShell, "0") + "$LASTEXITCODE"
}

func (w Wiring) call(client string, event HookEvent, quote func(string) string) string {
	words := []string{quote(w.Program)}
	for _, arg := range w.Args(client, event.Name) {
		words = append(words, quote(arg))
	}
	return strings.Join(words, " ")
}

// quotePOSIX also parts a dollar sign from what follows it,
// because clients expand $NAME before any shell sees the line.
func quotePOSIX(word string) string {
	if isPlainWord(word) {
		return word
	}
	return "'" + strings.NewReplacer("'", `'\''`, "$", "$''").Replace(word) + "'"
}

// quotePowerShell doubles the curly quotes too, which PowerShell reads as straight ones.
func quotePowerShell(word string) string {
	if isPlainWord(word) {
		return word
	}
	return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(word) + "'"
}

func isPlainWord(word string) bool {
	return word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-") == ""
}
