// Package delta is the former name of check/facts/code. It goes when the last rule has been rebuilt.
package delta

import (
	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
)

// The types of package code.
type (
	Change   = code.Change
	Command  = code.Command
	File     = code.File
	Hunk     = code.Hunk
	Lines    = code.Lines
	Mark     = code.Mark
	Side     = code.Side
	Disabled = code.Disabled
)

// The constants of packages code and brief.
const (
	Product, Test, Sample, Settings = code.Product, code.Test, code.Sample, code.Settings

	NeverAsked  = brief.Kind("")
	AskedStub   = brief.Stub
	AskedFake   = brief.FakeData
	AskedIgnore = brief.IgnoreErrors
	AskedOff    = brief.SwitchOff
	AskedSkip   = brief.SkipTest
	AskedDelete = brief.DeleteTest
	AskedLoosen = brief.LoosenGate
)

// The functions of package code.
var (
	Example   = code.Example
	NameWords = code.NameWords
	Of        = code.Of
	RoleOf    = code.RoleOf
	Squeeze   = code.Squeeze
	ToolOf    = code.ToolOf
)
