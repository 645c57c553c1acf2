//! Rounds against the bot, drills and hints, as a player meets them.
