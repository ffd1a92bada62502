package server

import "errors"

// Why a client is refused or dismissed, as sentences for the player.
var (
	errStopped           = errors.New("the server has stopped; join again when it is back")
	errPanic             = errors.New("the room was closed by an error in the server; join another")
	errSeatLost          = errors.New("your seat is no longer held; join again")
	errReplaced          = errors.New("your seat was taken over by a newer connection of yours")
	errTooManyReconnects = errors.New("your connection dropped too often; join again")
	errLeft              = errors.New("you have left the room")
	errNoPlayersLeft     = errors.New("all the players have left; join another room")
	errListingSent       = errors.New("that is the whole list")

	errRemoved       = errors.New("the room's owner removed you; join another room")
	errAddressBanned = errors.New(
		"the room's owner has just removed someone at your address; wait five minutes or join another room")

	errRoomFull          = errors.New("the room is full; watch as a spectator or join another")
	errTooManyJoins      = errors.New("too many people are coming and going in that room; try again in a moment")
	errTooManySpectators = errors.New("the room has no place for another spectator; try again later")
	errTooManyRooms      = errors.New("the server has no space for another room; join one from its list")
	errNothingToWatch    = errors.New(
		"nobody is playing in a public room, so there is nothing to watch; join as a player")

	errAnswerTimeout  = errors.New("the host did not answer within a minute; tell them and try again")
	errTooManyPending = errors.New("too many people are waiting for the host's permission; try again in a minute")
	errAlreadyPending = errors.New("the host has yet to answer a request from your address; try again in a moment")
	errJoinAgainLater = errors.New("the host has been asked to let you in; join again when they have agreed")
)
