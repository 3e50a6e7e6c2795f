//! A program that opens no console of its own has to find its terminal, or do without.
#![allow(unsafe_code, reason = "Windows has no other interface to these")]

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE,
    STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    MB_ICONERROR, MB_OK, MB_SETFOREGROUND, MessageBoxW,
};

fn handle(stream: STD_HANDLE) -> Option<HANDLE> {
    // SAFETY: it takes no pointer.
    Some(unsafe { GetStdHandle(stream) })
        .filter(|&handle| !handle.is_null() && handle != INVALID_HANDLE_VALUE)
}

/// Prints to the terminal that the program was started from, if any. What is redirected stays so.
pub fn join_terminal() {
    let given = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|stream| (stream, handle(stream)));
    // SAFETY: the handles are the process's own, and still open.
    unsafe {
        AttachConsole(ATTACH_PARENT_PROCESS);
        for (stream, handle) in given {
            if let Some(handle) = handle {
                SetStdHandle(stream, handle);
            }
        }
    }
}

/// Shows a message in a box, if there is no standard error for it to have been read on.
pub fn show_if_unseen(message: &str) {
    if handle(STD_ERROR_HANDLE).is_none() {
        let [message, title] =
            [message, "Podium"].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
        // SAFETY: both texts end in a zero, and outlive the call.
        unsafe {
            MessageBoxW(
                std::ptr::null_mut(),
                message.as_ptr(),
                title.as_ptr(),
                MB_OK | MB_ICONERROR | MB_SETFOREGROUND,
            )
        };
    }
}
