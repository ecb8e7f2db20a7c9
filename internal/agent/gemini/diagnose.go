package gemini

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/text/locale"
)

// untrustedExit is the exit code of a headless run in a folder that is not trusted.
const untrustedExit = 55

var (
	skipsProjectHooks = locale.T("With --skip-trust Gemini CLI runs your own hooks but not the project's; trust the folder, and start it without that flag.",
		"加上 --skip-trust 時，Gemini CLI 只執行你自己的 hook，不執行專案的；請信任這個資料夾，並在啟動時拿掉這個選項。",
		"加上 --skip-trust 时，Gemini CLI 只运行你自己的 hook，不运行项目的；请信任这个文件夹，并在启动时去掉这个选项。")
	systemDropsHooks = locale.T("The system settings in %s have %s, which switches onscope's hooks off; ask their administrator to remove it.",
		"%s 的系統設定中有 %s，會關閉 onscope 的 hook；請管理者移除它。", "%s 的系统设置中有 %s，会关闭 onscope 的 hook；请管理员移除它。")
	signInFixed = locale.T("%s fixes the sign-in to %q, which onscope cannot point at the scripted model; move that setting to your own settings.",
		"%s 將登入方式固定為 %q，onscope 無法把它導向腳本模型；請把這個設定移到你自己的設定檔。", "%s 将登录方式固定为 %q，onscope 无法把它指向脚本模型；请把这个配置移到你自己的配置文件。")
)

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
