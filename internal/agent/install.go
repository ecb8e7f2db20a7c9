package agent

import "path/filepath"

// Scope says whom an installation is for.
type Scope string

// The scopes.
const (
	// Local is one person in one project.
	Local Scope = "local"
	// Project is everybody who checks the project out.
	Project Scope = "project"
	// User is one person in every project.
	User Scope = "user"
)

// Scopes lists the scopes, the narrowest first.
func Scopes() []Scope { return []Scope{Local, Project, User} }

// Places are the folders from which a client's files are found. Root is the one in which the client is started.
type Places struct {
	Root, Home string
	Getenv     func(string) string
}

// UserDir returns the folder that a variable names, or else the given folder in Home. It is "" if neither is known.
func (p Places) UserDir(variable, folder string) string {
	if dir := p.Getenv(variable); filepath.IsAbs(dir) {
		return filepath.Clean(dir)
	}
	if p.Home == "" {
		return ""
	}
	return filepath.Join(p.Home, folder)
}

// Layout is where a client keeps the files of one scope. A path is empty if the client has no such file.
type Layout struct {
	// Settings holds the hooks: it is the JSON file that HookPart.Table is merged into, or HookPart.File itself.
	Settings string
	// Options are other files that can switch hooks off.
	Options []string
	// Rules is the Markdown file that the model is given.
	Rules string
	// RulesOverride, if it exists, is loaded in place of Rules.
	RulesOverride string
	// Ask defines the /ask command, and Reviewer the reviewer subagent.
	Ask, Reviewer string
	// Borrowed is set when the local and the project scope have the same settings and rules files.
	Borrowed bool
	// Inherited is set if the client loads the root's Settings also when it is started in a folder below the root.
	Inherited bool
	// OnlyAtRoot is set if the client loads no Settings of a folder below the root, wherever it is started.
	OnlyAtRoot bool
}

// Dialect is how a client reads its settings file.
type Dialect struct {
	Comments, ByteOrderMark bool
	// TrustsByPosition is set if a hook that has moved in the file stops running until it is trusted again.
	TrustsByPosition bool
}

// Switches are the settings that decide whether onscope's hooks run, each as it is written.
type Switches struct {
	// On are settings without which the hooks do not run, and Off are settings that stop them.
	On, Off []string
	// Plugin is set if the file enables onscope's plugin.
	Plugin bool
	// PluginOff is the setting that disables the plugin, which leaves the hooks from init running.
	PluginOff string
	// Invalid is a setting that makes the client ignore the whole file.
	Invalid string
}

// PromptFile is the text of a command or a subagent.
type PromptFile struct {
	// Comment is one line for whoever opens the file. The model is not given it.
	Comment                 string
	Name, Description, Body string
}
