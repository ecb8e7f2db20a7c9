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
