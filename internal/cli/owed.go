package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"onscope/internal/judge/ledger"
	"onscope/internal/report"
	"onscope/internal/store/dismissal"
	"onscope/internal/system/userdirs"
	"onscope/internal/work"
)

func init() { register(newOwed) }

func newOwed(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use: "owed [--close ID]", Short: a.say(owedSummary), Args: cobra.NoArgs,
		Example: "  onscope owed\n  onscope owed --close 3f9a1c\n  onscope owed --format html -o owed.html",
	}
	var toClose []string
	cmd.Flags().StringSliceVar(&toClose, "close", nil, a.say(owedCloseUsage))
	out := a.outputFlags(cmd, report.Markdown, report.HTML)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		// A broken config costs only its dismissals here.
		if _, err := a.config(); err != nil {
			a.warn(err)
		}
		stateDir, err := userdirs.State()
		if err != nil {
			return err
		}
		closed, err := closeOwed(cmd.Context(), a.ledger(stateDir), toClose)
		if err != nil {
			return err
		}
		items, err := a.ledger(stateDir).List(cmd.Context())
		if err != nil {
			return err
		}
		return out.write(func(w io.Writer, style report.Style) error {
			return report.WriteOwed(w, style, a.project(), items, closed)
		})
	}
	return cmd
}

func (a *app) ledger(stateDir string) ledger.Ledger {
	return ledger.Ledger{Root: a.projectRoot, StateDir: stateDir, Config: a.loaded.Config}
}

func closeOwed(ctx context.Context, owed ledger.Ledger, written []string) ([]work.OwedItem, error) {
	if len(written) == 0 {
		return nil, nil
	}
	ids := make([]string, len(written))
	for i := range written {
		var err error
		if ids[i], err = dismissal.ParseID(written[i]); err != nil {
			return nil, err
		}
	}
	return owed.Close(ctx, ids)
}
