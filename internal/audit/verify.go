package audit

import "fmt"

// Harm is what was done to the log.
type Harm string

// The harms.
const (
	Altered  Harm = "altered"
	Removed  Harm = "removed"
	Inserted Harm = "inserted"
	// Reordered also covers a link that was forged, since hashes cannot tell the two apart.
	Reordered Harm = "reordered"
)

// Break is the first place at which the log differs from its chain.
type Break struct {
	Harm Harm
	// EventID is the event concerned or, where its link is gone too, the one that follows.
	EventID int64
	Message string
}

func (b *Break) Error() string { return b.Message }

// Broken returns a break at an event. The format continues "event 12 ".
func Broken(harm Harm, eventID int64, format string, args ...any) *Break {
	return &Break{harm, eventID, fmt.Sprintf("event %d ", eventID) + fmt.Sprintf(format, args...)}
}

// Walk checks a chain link by link, from the first.
type Walk struct {
	// Head is the last link that was sound. It is zero until there is one.
	Head Link
	// Sought is the hash of an earlier head, and Found its link once the walk has passed it.
	Sought Hash
	Found  *Link
}

// Step checks the next link against its event, which is nil if it is not there.
func (w *Walk) Step(link Link, event *Event) *Break {
	switch skipped := link.Position - w.Head.Position - 1; {
	case skipped == 1:
		return &Break{Removed, link.EventID, fmt.Sprintf("an event was removed %s", w.gapBefore(link))}
	case skipped > 1:
		return &Break{Removed, link.EventID, fmt.Sprintf("%d events were removed %s", skipped, w.gapBefore(link))}
	case event == nil:
		return Broken(Removed, link.EventID, "was removed")
	case event.Digest(link.Salt) != link.Digest:
		return Broken(Altered, link.EventID, "was altered")
	case skipped < 0 || w.Head.Hash.Next(link.Position, link.Digest) != link.Hash:
		return Broken(Reordered, link.EventID, "is out of place: it was moved or inserted, or its link or the one before was rewritten")
	}
	if w.Head = link; link.Hash == w.Sought {
		w.Found = &link
	}
	return nil
}

func (w *Walk) gapBefore(link Link) string {
	if w.Head.Position == 0 {
		return fmt.Sprintf("before event %d", link.EventID)
	}
	return fmt.Sprintf("between events %d and %d", w.Head.EventID, link.EventID)
}
