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

var (
	variableDropsHooks = locale.T("%s is set in %v, and Claude Code then loads no installed hooks; unset it.",
		"%[2]v 設定了 %[1]s，Claude Code 因此不會載入已安裝的 hook；請取消這個變數。", "%[2]v 设置了 %[1]s，Claude Code 因此不会加载已安装的 hook；请取消这个变量。")
	theEnvironment = locale.T("the environment", "環境變數中", "环境变量中")
	flagDropsHooks = locale.T("With %s Claude Code does not load the installed hooks; start it without that flag.",
		"加上 %s 時，Claude Code 不會載入已安裝的 hook；啟動時請拿掉這個選項。", "加上 %s 时，Claude Code 不会加载已安装的 hook；启动时请去掉这个选项。")
	managedDropsHooks = locale.T("The managed settings in %s have %s, which switches your hooks off; ask their administrator to add onscope's hooks there.",
		"%s 的受管設定中有 %s，會關閉你的 hook；請管理者把 onscope 的 hook 加到那裡。", "%s 的托管设置中有 %s，会关闭你的 hook；请管理员把 onscope 的 hook 加到那里。")
	pluginOff = locale.T("%s has %s, which switches onscope's plugin and its hooks off; remove that setting.",
		"%s 中的 %s 會關閉 onscope 的外掛與其 hook；請移除這個設定。", "%s 中的 %s 会关闭 onscope 的插件及其 hook；请移除这个配置。")
	fileRejected = locale.T("In %s, %v. One such fault can make it ignore the whole file; correct it.",
		"在 %s 中，%v。一個這樣的錯誤就可能讓它忽略整個檔案；請修正。", "在 %s 中，%v。一个这样的错误就可能让它忽略整个文件；请修正。")
	planMeetsBypass = locale.T("Plan mode is used where bypassPermissions is available (%s), and then stops no write; set permissions.disableBypassPermissionsMode to \"disable\", or use an ask: turn.",
		"在可使用 bypassPermissions 的情況下（%s）使用計畫模式，擋不住任何寫入；請將 permissions.disableBypassPermissionsMode 設為 \"disable\"，或改用「問：」回合。",
		"在可使用 bypassPermissions 的情况下（%s）使用计划模式，拦不住任何写入；请将 permissions.disableBypassPermissionsMode 设为 \"disable\"，或改用“问：”回合。")
	plansInProject = locale.T("%s has plansDirectory inside the project, so planning changes the project; remove that setting.",
		"%s 的 plansDirectory 位於專案內，因此規劃也會變更專案；請移除這個設定。", "%s 的 plansDirectory 位于项目内，因此规划也会更改项目；请移除这个配置。")
	sandboxLacks = locale.T("%s has sandbox.enabled, but %s is not installed, so Claude Code runs commands without its sandbox; install it.",
		"%s 設定了 sandbox.enabled，但沒有安裝 %s，Claude Code 會在沒有沙箱的情況下執行指令；請安裝它。",
		"%s 设置了 sandbox.enabled，但没有安装 %s，Claude Code 会在没有沙箱的情况下运行命令；请安装它。")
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
