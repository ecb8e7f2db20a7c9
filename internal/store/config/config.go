// Package config reads and merges the user's and the project's settings.
package config

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"onscope/internal/evidence/git"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Version is the newest config format that this build reads.
const Version = 1

// The config files in a project's root.
const (
	ProjectFile = ".onscope.toml"
	LocalFile   = ".onscope.local.toml"
)

// Preset says how much the guard does at the end of a turn.
type Preset string

// The presets.
const (
	Off        Preset = "off"
	Watch      Preset = "watch"
	Daily      Preset = "daily"
	Careful    Preset = "careful"
	Unattended Preset = "unattended"
)

// Presets lists the presets, the weakest first.
func Presets() []Preset { return []Preset{Off, Watch, Daily, Careful, Unattended} }

// SendsBack reports whether an open warning sends the agent back.
func (p Preset) SendsBack() bool { return p == Daily || p.Reviews() }

// Reviews reports whether a model reads each turn at its end.
func (p Preset) Reviews() bool { return p == Careful || p == Unattended }

// Config is the effective configuration.
type Config struct {
	// Folder is the sub-folder that the config was loaded for, relative to the root, or "" for the root itself.
	Folder string `json:"folder,omitempty"`
	Preset Preset `json:"preset"`
	// Locale is empty when the environment decides; see Language.
	Locale locale.Locale `json:"locale,omitempty"`
	Spec   string        `json:"spec,omitempty"`
	Lock   []string      `json:"lock,omitempty"`
	Ignore []string      `json:"ignore,omitempty"`
	// Receipt asks for one line of facts after each turn that changed something.
	Receipt bool        `json:"receipt,omitempty"`
	Ask     Ask         `json:"ask"`
	Rules   work.Levels `json:"rules,omitempty"`
	Wording Wording     `json:"wording"`
	Code    Code        `json:"code"`
	Paths   work.Paths  `json:"paths,omitzero"`
	Review  Review      `json:"review"`
	Log     Log         `json:"log"`
	Dismiss []Dismissal `json:"dismiss,omitempty"`
}

// Ask configures read-only turns.
type Ask struct {
	Default bool     `json:"default"`
	Profile string   `json:"profile"`
	Domains []string `json:"domains,omitempty"`
	Tools   []string `json:"tools,omitempty"`
}

// Wording extends and trims the phrase lists.
type Wording struct {
	Add    []string `json:"add,omitempty"`
	Remove []string `json:"remove,omitempty"`
}

// Code holds a team's own stub and skip patterns.
type Code struct {
	Add []string `json:"add,omitempty"`
}

// Review configures the fresh reviewer.
type Review struct {
	Model string `json:"model,omitempty"`
	// Timeout bounds the reviewer that reads the project, and QuickTimeout the quick review.
	// They differ only by default: the key `timeout` sets both.
	Timeout      time.Duration `json:"timeout"`
	QuickTimeout time.Duration `json:"quick_timeout,omitempty"`
	// Command, if set, answers in place of a client. Only the user's own config can name it.
	Command      []string `json:"command,omitempty"`
	Instructions string   `json:"instructions,omitempty"`
}

// MaxReviewTimeout bounds Review.Timeout, so that the timeout installed with the Stop hook always allows for it.
const MaxReviewTimeout = 30 * time.Minute

// Log configures the journal.
type Log struct {
	Keep time.Duration `json:"keep"`
}

// Dismissal marks a finding as a false alarm. ID may be the first four or more characters of an id.
type Dismissal struct {
	ID     string `json:"id" toml:"id"`
	Reason string `json:"reason,omitempty" toml:"reason"`
	// Rule, Place and Quote say what was dismissed, where that was known. A config file has them as comments.
	Rule  string `json:"rule,omitempty" toml:"-"`
	Place string `json:"place,omitempty" toml:"-"`
	Quote string `json:"quote,omitempty" toml:"-"`
}

// Default returns the configuration of a project that has no config file.
func Default() Config {
	return Config{
		Preset: Daily,
		Ask:    Ask{Profile: work.ReadOnlyProfile},
		Review: Review{Timeout: 5 * time.Minute, QuickTimeout: time.Minute},
		Log:    Log{Keep: 90 * day},
	}
}

// Language returns the configured locale, or else the environment's.
func (c Config) Language() locale.Locale {
	if c.Locale != "" {
		return c.Locale
	}
	return locale.FromEnv(os.Getenv)
}

// SpecPath returns where the configured spec lies.
func (c Config) SpecPath(root string) string {
	if filepath.IsAbs(c.Spec) {
		return c.Spec
	}
	return filepath.Join(root, c.Spec)
}

// ConventionalSpec returns the spec that the preset unattended uses when the config names none:
// the nearest one from a folder up to the project's root, or "".
func ConventionalSpec(folder string) string {
	for _, dir := range slices.Backward(git.FoldersDownTo(folder)) {
		path := filepath.Join(dir, "SPEC.md")
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

// Profile returns the named read-only profile, with the domains and tools that the user allows.
func (c Config) Profile(name string) work.Profile {
	return work.Profile{Name: name, Domains: c.Ask.Domains, Tools: c.Ask.Tools}
}

// Options returns the part of the configuration that rules read.
func (c Config) Options() work.Options {
	var dismissed []string
	for _, dismissal := range c.Dismiss {
		dismissed = append(dismissed, dismissal.ID)
	}
	return work.Options{
		Locale:        c.Language(),
		AddPhrases:    c.Wording.Add,
		RemovePhrases: c.Wording.Remove,
		CodePatterns:  c.Code.Add,
		Paths:         c.Paths,
		Locks:         c.Lock,
		Ignore:        c.Ignore,
		Levels:        c.Rules,
		Dismissed:     dismissed,
	}
}
