package claude

import (
	"context"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
)

// settingsSource is a settings file that exists.
type settingsSource struct {
	path    string
	managed bool
	gjson.Result
}

func diagnoseSetup(ctx context.Context, exam agent.Examination) agent.Diagnosis {
	sources := settingsSources(exam.Places, managedDir())
	found := diagnose(exam, sources)
	if !exam.Finished || !exam.Silent {
		return found
	}
	for _, source := range sources {
		switches := readSwitches(source.path, source.Raw)
		if switches.PluginOff != "" {
			found.Suspects = append(found.Suspects, pluginOff.With(source.path, switches.PluginOff))
		}
		if slices.Contains(exam.Settings, source.path) && switches.Invalid == "" {
			if complaint := complaintAbout(ctx, exam.Client, []byte(source.Raw)); complaint != nil {
				found.Suspects = append(found.Suspects, fileRejected.With(source.path, complaint))
			}
		}
	}
	return found
}

func managedDir() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/ClaudeCode"
	case "windows":
		return `C:\Program Files\ClaudeCode`
	}
	return "/etc/claude-code"
}

func settingsSources(places agent.Places, managedDir string) (sources []settingsSource) {
	add := func(path string, managed bool) {
		if text, err := files.ReadText(path); err == nil && gjson.Valid(text) {
			sources = append(sources, settingsSource{path, managed, gjson.Parse(text)})
		}
	}
	for _, scope := range agent.Scopes() {
		add(layoutOf(scope, places).Settings, false)
	}
	// The pattern is well formed.
	dropIns, _ := filepath.Glob(filepath.Join(managedDir, "managed-settings.d", "*.json"))
	for _, path := range append(dropIns, filepath.Join(managedDir, "managed-settings.json")) {
		add(path, true)
	}
	return sources
}

func diagnose(exam agent.Examination, sources []settingsSource) (found agent.Diagnosis) {
	args := agent.SplitArguments(exam.Client.Args)
	if flag := args.Find("--restricted", "--bare", "--safe-mode", "--setting-sources"); flag != "" {
		found.Suspects = append(found.Suspects, flagDropsHooks.With(flag))
	}
	for _, variable := range append(hookSwitches(), "CLAUDE_CODE_RESTRICTED") {
		if isOn(variable) {
			found.Suspects = append(found.Suspects, variableDropsHooks.With(variable, theEnvironment))
		}
		for _, source := range sources {
			if source.Get("env." + variable).Bool() {
				found.Suspects = append(found.Suspects, variableDropsHooks.With(variable, source.path))
			}
		}
	}
	for _, source := range sources {
		found.Cautions = append(found.Cautions, source.cautions(exam.Places.Root)...)
		if source.managed {
			found.Sources = append(found.Sources, source.path)
			found.Suspects = append(found.Suspects, source.lockouts()...)
		}
	}
	if bypass := bypassBesidePlan(args, sources); bypass != "" {
		found.Cautions = append(found.Cautions, planMeetsBypass.With(bypass))
	}
	return found
}

func (s settingsSource) lockouts() (found []locale.Message) {
	for _, key := range []string{"disableAllHooks", "allowManagedHooksOnly"} {
		if value := s.Get(key); value.Bool() {
			found = append(found, managedDropsHooks.With(s.path, quoteSetting(key, value)))
		}
	}
	return found
}

func (s settingsSource) cautions(root string) (found []locale.Message) {
	if plans := s.Get("plansDirectory").Str; plans != "" && !strings.HasPrefix(plans, "~") {
		if !filepath.IsAbs(plans) {
			plans = filepath.Join(root, plans)
		}
		if _, inside := pathname.Within(root, plans); inside {
			found = append(found, plansInProject.With(s.path))
		}
	}
	if runtime.GOOS == "linux" && s.Get("sandbox.enabled").Bool() {
		for _, program := range []string{"bwrap", "socat"} {
			if _, err := exec.LookPath(program); err != nil {
				found = append(found, sandboxLacks.With(s.path, program))
			}
		}
	}
	return found
}

// bypassBesidePlan returns what makes bypassPermissions available, if plan mode is in use too.
func bypassBesidePlan(args agent.Arguments, sources []settingsSource) string {
	bypass := args.Find("--dangerously-skip-permissions", "--allow-dangerously-skip-permissions")
	plans := slices.Contains(args.Values("--permission-mode"), "plan")
	for _, source := range sources {
		mode := source.Get("permissions.defaultMode").Str
		plans = plans || mode == "plan"
		switch {
		case source.Get("permissions.disableBypassPermissionsMode").Str == "disable":
			return ""
		case mode == "bypassPermissions":
			bypass = source.path + ": defaultMode"
		case source.Get("skipDangerousModePermissionPrompt").Bool():
			bypass = source.path + ": skipDangerousModePermissionPrompt"
		}
	}
	if !plans {
		return ""
	}
	return bypass
}
