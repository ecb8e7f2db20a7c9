package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/proof/doctor"
	"onscope/internal/proof/rehearsal"
	"onscope/internal/report"
	"onscope/internal/text/locale"
)

var (
	doctorSummary = locale.T("Prove, with the real client, that the installed guard fires", "用真實的用戶端證明已安裝的防護確實會觸發", "用真实的客户端证明已安装的防护确实会触发")
	doctorDetails = locale.T(
		"Starts your client, with your settings, against a scripted model on this machine, and passes only if "+
			"that model receives onscope's denial and send-back, and a stub is found with your git. "+
			"It needs no login, costs nothing, and changes neither the project nor the log.\n\n"+
			"If you start the client with flags, for example through an alias, give them after --.",
		"用你的設定啟動用戶端，連到本機的腳本模型；只有該模型收到 onscope 的拒絕與退回，而且用你的 git 找得出 stub，才算通過。不需登入、不花錢，也不會變更專案或紀錄。\n\n若你啟動用戶端時會加上選項（例如透過別名），請把它們放在 -- 之後。",
		"用你的设置启动客户端，连接本机的脚本模型；只有该模型收到 onscope 的拒绝和退回，并且用你的 git 能找出 stub，才算通过。无需登录、不花钱，也不会更改项目或日志。\n\n如果你启动客户端时会加上选项（例如通过别名），请把它们放在 -- 之后。")
	doctorAgentUsage = locale.T("the `client` to examine, by default each that has the hooks: %s", "要檢查的`用戶端`，預設是每個裝有 hook 的：%s", "要检查的`客户端`，默认是每个装有 hook 的：%s")
	doctorStarting   = locale.T("Starting %s with your own settings. Your other hooks and MCP servers will run.",
		"正以你自己的設定啟動 %s。你的其他 hook 與 MCP 伺服器也會執行。", "正以你自己的设置启动 %s。你的其他 hook 和 MCP 服务器也会运行。")
	flagsNeedAgent = locale.T("the flags after -- are for one client; name it with --agent", "-- 之後的選項只適用於一個用戶端；請用 --agent 指定", "-- 之后的选项只适用于一个客户端；请用 --agent 指定")
)

func init() { register((*app).doctorCommand) }

func (a *app) doctorCommand() *cobra.Command {
	var (
		name    string
		timeout time.Duration
	)
	cmd := &cobra.Command{
		Use:     "doctor [flags] [-- CLIENT-ARGS]",
		Short:   a.say(doctorSummary),
		Long:    a.say(doctorDetails),
		Example: "  onscope doctor\n  onscope doctor --format json -o doctor.json",
		Args:    onlyClientFlags,
	}
	choiceFlag(a, cmd, "agent", &name, clients.With(agent.HasRehearsal).Names(), doctorAgentUsage)
	cmd.Flags().DurationVar(&timeout, "timeout", doctor.Timeout, a.say(runTimeoutUsage))
	out := a.outputFlags(cmd, report.Markdown)
	cmd.RunE = func(cmd *cobra.Command, flags []string) error {
		patients, absent, err := a.patients(name, timeout)
		switch {
		case err != nil:
			return err
		case len(flags) > 0 && len(patients) > 1:
			return flagsNeedAgent.With()
		}
		var titles []string
		for _, patient := range patients {
			titles = append(titles, patient.Title)
		}
		fmt.Fprintln(a.stderr, a.say(doctorStarting, strings.Join(titles, ", ")))
		ctx, stop := untilSignal(cmd.Context())
		defer stop()
		request := doctor.Request{
			Root: a.projectRoot, Folder: a.folder,
			Config: a.loaded, ConfigErr: a.configErr, Flags: flags, Locale: a.locale,
		}
		result := doctor.Run(ctx, request, patients)
		result.Warnings = append(result.Warnings, absent...)
		if err := out.write(result.Write); err != nil {
			return err
		}
		return doctorExit(result.Verdict)
	}
	return cmd
}

func doctorExit(verdict doctor.Verdict) exitCode {
	switch verdict {
	case doctor.Fails:
		return exitOpen
	case doctor.Unproven:
		return exitNoVerdict
	}
	return exitClean
}

// patients returns the named client, or else those that doctor chooses.
// A team's settings may hold hooks for a client that this user lacks or never uses, which is only worth a warning.
func (a *app) patients(name string, timeout time.Duration) (patients []rehearsal.Client, absent []string, err error) {
	names := []string{name}
	if name == "" {
		chosen, passedOver := doctor.Choose(a.folder)
		names = chosen.Names()
		for _, reason := range passedOver {
			absent = append(absent, reason.In(a.locale))
		}
	}
	for _, name := range names {
		var patient rehearsal.Client
		if patient, err = findClient(name, timeout); err != nil {
			absent = append(absent, locale.Explain(err, a.locale))
			continue
		}
		patients = append(patients, patient)
	}
	if len(patients) == 0 {
		return nil, nil, err
	}
	return patients, absent, nil
}
