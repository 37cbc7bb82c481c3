package audit

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"strconv"
)

// HashedTime is the layout in which an event's time, in UTC, is hashed.
const HashedTime = "2006-01-02T15:04:05.000000Z"

// Hash is a SHA-256. The zero one is the head of an empty log.
type Hash [sha256.Size]byte

// String is 64 hexadecimal digits.
func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// ParseHash is the inverse of String.
func ParseHash(text string) (Hash, error) {
	raw, err := hex.DecodeString(text)
	if err != nil || len(raw) != sha256.Size {
		return Hash{}, errors.New("a hash is 64 hexadecimal digits")
	}
	return Hash(raw), nil
}

// Link is an event's place in the hash chain. Postgres makes it as the event commits.
type Link struct {
	// Position counts from 1, in commit order.
	Position int64
	EventID  int64
	// Salt is random, so that a digest tells nothing to someone who may not view its event.
	Salt string
	// Digest covers the event. Hash covers that, the position and every link before.
	Digest, Hash Hash
}

// Entry is an event with what it takes to check it. Link is nil only for an event that
// was put in past the triggers.
type Entry struct {
	Event
	Link *Link
	// Previous is the hash of the link before.
	Previous Hash
}

// Digest hashes the salt and every field, each as a netstring.
func (e Event) Digest(salt string) Hash {
	encoded := make([]byte, 0, 512)
	for _, field := range [...]string{
		salt, strconv.FormatInt(e.ID, 10), e.At.UTC().Format(HashedTime), e.Cluster, strconv.FormatInt(e.RolloutID, 10),
		e.Actor.ID, e.Actor.Name, string(e.Actor.Channel), e.Actor.Via, e.Action, e.Subject, e.InstanceID, e.Message, e.Reason,
	} {
		encoded = append(strconv.AppendInt(encoded, int64(len(field)), 10), ':')
		encoded = append(append(encoded, field...), ',')
	}
	return sha256.Sum256(encoded)
}

// Next is the hash of the link that follows one with this hash.
func (h Hash) Next(position int64, digest Hash) Hash {
	return sha256.Sum256(append(binary.BigEndian.AppendUint64(h[:], uint64(position)), digest[:]...))
}
