//! The optimal solver: pattern databases and a batched IDA*.
