//! The owner of a connection, from the system's tables of sockets and of processes.
#![allow(unsafe_code)]

use std::net::{IpAddr, SocketAddr};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, Uid, UpdateKind};
use windows_sys::Win32::Foundation::{ERROR_INSUFFICIENT_BUFFER, NO_ERROR};
use windows_sys::Win32::NetworkManagement::IpHelper::{
    GetExtendedTcpTable, MIB_TCP_STATE_ESTAB, TCP_TABLE_OWNER_PID_ALL,
};
use windows_sys::Win32::Networking::WinSock::{AF_INET, AF_INET6};

pub fn is_own(peer: SocketAddr, port: u16) -> bool {
    let theirs = process_at(peer, port).and_then(user_of);
    theirs.is_some() && theirs == user_of(std::process::id())
}

fn user_of(process: u32) -> Option<Uid> {
    let (process, mut system) = (Pid::from_u32(process), System::new().ok()?);
    let user = ProcessRefreshKind::nothing().with_user(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, user);
    system.process(process)?.user_id().cloned()
}

fn process_at(peer: SocketAddr, port: u16) -> Option<u32> {
    let (four, six) = (table(AF_INET), table(AF_INET6));
    // These are the fields of `MIB_TCPROW_OWNER_PID` and of `MIB_TCP6ROW_OWNER_PID`.
    let four = four.as_chunks().0.iter().map(|&[state, ip, local, _, remote, process]| {
        (IpAddr::from(ip.to_ne_bytes()), [local, remote], state, process)
    });
    let six =
        six.as_chunks::<14>().0.iter().map(|&[a, b, c, d, _, local, .., remote, state, it]| {
            (IpAddr::from(bytemuck::cast::<_, [u8; 16]>([a, b, c, d])), [local, remote], state, it)
        });
    four.chain(six).find_map(|(ip, ports, state, process)| {
        let is_it = ip.to_canonical() == peer.ip().to_canonical()
            && ports.map(|it| u16::from_be(it as u16)) == [peer.port(), port];
        (is_it && state.cast_signed() == MIB_TCP_STATE_ESTAB).then_some(process)
    })
}

/// The rows of the sockets of one `family`, and perhaps some zeros.
fn table(family: u16) -> Vec<u32> {
    let mut size = 4_u32;
    loop {
        let mut words = vec![0; size.div_ceil(4) as usize];
        let (place, class) = (words.as_mut_ptr().cast(), TCP_TABLE_OWNER_PID_ALL);
        // SAFETY: the buffer has `size` bytes, and is aligned for rows of 32-bit fields.
        match unsafe { GetExtendedTcpTable(place, &raw mut size, 0, family.into(), class, 0) } {
            ERROR_INSUFFICIENT_BUFFER => {}
            // The first word counts the rows.
            NO_ERROR => return words.split_off(1),
            _ => return Vec::new(),
        }
    }
}
