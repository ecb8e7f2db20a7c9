package cli

import (
	"errors"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"onscope/internal/check/facts/record"
	"onscope/internal/guard/session"
	"onscope/internal/report"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
)

var (
	lastSummary = locale.T("Show what the last turn changed, checked and committed",
		"顯示上一個回合改了什麼、檢查了什麼、提交了什麼", "显示上一个回合改了什么、检查了什么、提交了什么")
	noLastTurn = locale.T("no turn has ended in this project yet; `onscope status` shows whether the guard is installed",
		"這個專案還沒有結束過任何回合；可用 `onscope status` 查看防護是否已安裝",
		"这个项目还没有结束过任何回合；可用 `onscope status` 查看防护是否已安装")
	unreadableLastTurn = locale.T("the record of the last turn cannot be read (%v); the next turn writes a new one",
		"無法讀取上一個回合的紀錄（%v）；下一個回合會寫入新的紀錄", "无法读取上一个回合的记录（%v）；下一个回合会写入新的记录")
)

func init() { register(newLast) }

func newLast(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "last", Short: a.say(lastSummary), Args: cobra.NoArgs}
	out := a.outputFlags(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		stateDir, err := userdirs.State()
		if err != nil {
			return err
		}
		turn, err := session.LastTurn(stateDir, a.projectRoot)
		if errors.Is(err, fs.ErrNotExist) {
			return out.write(writeNoTurn)
		}
		if err != nil {
			return unreadableLastTurn.With(err)
		}
		return out.write(func(w io.Writer, style report.Style) error { return report.WriteTurn(w, style, turn) })
	}
	return cmd
}

func writeNoTurn(w io.Writer, style report.Style) error {
	if style.Format == report.JSON {
		return report.WriteJSON(w, record.NoTurn())
	}
	_, err := io.WriteString(w, "onscope: "+style.Say(noLastTurn)+"\n")
	return err
}
