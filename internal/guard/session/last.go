package session

import (
	"path/filepath"

	"onscope/internal/check/facts/record"
	"onscope/internal/system/userdirs"
)

// SaveLastTurn replaces the record of a project's last turn.
func SaveLastTurn(stateDir, root string, turn record.Turn) error {
	return writeJSON(lastTurnPath(stateDir, root), turn)
}

// LastTurn returns the record of a project's last turn, or fs.ErrNotExist.
func LastTurn(stateDir, root string) (record.Turn, error) {
	var turn record.Turn
	err := readJSON(lastTurnPath(stateDir, root), &turn)
	return turn, err
}

func lastTurnPath(stateDir, root string) string {
	return filepath.Join(stateDir, "last", userdirs.Key(root)+".json")
}
