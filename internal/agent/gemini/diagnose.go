package gemini

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

// untrustedExit is the exit code of a headless run in a folder that is not trusted.
const untrustedExit = 55

func diagnoseSetup(_ context.Context, exam agent.Examination) (found agent.Diagnosis) {
	if exam.ExitCode == untrustedExit {
		found.Faults = append(found.Faults, trustFolderStep.With())
	}
	if agent.SplitArguments(exam.Client.Args).Find("--skip-trust") != "" {
		found.Suspects = append(found.Suspects, skipsProjectHooks.With())
	}
	system := cmp.Or(exam.Places.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), filepath.Join(systemDir(), settingsName))
	if _, err := os.Stat(system); err == nil {
		found.Sources = append(found.Sources, system)
		// The client refuses to start, and says why, on a file that does not parse.
		settings, _ := readProfileSettings(system)
		for _, setting := range readSwitches(system, string(settings)).Off {
			found.Suspects = append(found.Suspects, systemDropsHooks.With(system, setting))
		}
	}
	for _, path := range []string{system, layoutOf(agent.Project, exam.Places).Settings} {
		settings, _ := readProfileSettings(path)
		auth := gjson.GetBytes(settings, "security.auth")
		kind := cmp.Or(auth.Get("enforcedType").Str, auth.Get("selectedType").Str, keyAuth)
		if kind != keyAuth && !exam.Finished {
			found.Cautions = append(found.Cautions, signInFixed.With(path, kind))
		}
	}
	return found
}

func systemDir() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/GeminiCli"
	case "windows":
		return `C:\ProgramData\gemini-cli`
	}
	return "/etc/gemini-cli"
}
